import { useQuery } from "@tanstack/react-query";
import { Star } from "lucide-react";
import { useState } from "react";
import type { StudyId } from "../../api/generated";
import { query } from "../../api/queries";
import { Button } from "../../components/Button";
import { ListPane } from "../../components/ListPane";
import { Pending, Placeholder } from "../../components/Placeholder";
import { useLanguage, useText } from "../../i18n";
import { formatWhen } from "../../lib/format";
import { useKeys } from "../../lib/keys";
import { NewStudy } from "./NewStudy";
import { Sitting } from "./Sitting";
import { openStudy, useRating } from "./store";
import { StudyPane } from "./StudyPane";

/** While somebody rates, nothing but their deck is fetched or shown. */
export function RateScreen() {
  const { study, rater, isSitting } = useRating();
  // Not kept in the lab, where it would show the results to the next rater.
  const [revealed, setRevealed] = useState<StudyId | null>(null);
  if (!isSitting || study === null) return <Studies open={study} revealed={revealed} />;
  const leave = (toResults: boolean) => {
    setRevealed(toResults ? study : null);
    openStudy(study);
  };
  return <Sitting study={study} rater={rater} onLeave={leave} />;
}

function Studies({ open, revealed }: { open: StudyId | null; revealed: StudyId | null }) {
  const { rate, desk } = useText();
  const language = useLanguage();
  const list = useQuery(query("list_studies", {}));
  const [isAdding, setAdding] = useState(false);
  const add = () => setAdding(true);
  useKeys({ n: add });

  if (!list.data) return <Pending query={list} />;
  const shown = list.data.find(({ id }) => id === open) ?? list.data[0];
  return (
    <div className="split">
      {shown ? (
        <>
          <ListPane
            title={rate.title}
            add={rate.add}
            onAdd={add}
            items={list.data}
            current={shown.id}
            onOpen={openStudy}
            heading={({ name }) => name}
            facts={({ task, created }) => (
              <>
                <span className="grow truncate">{desk.tasks[task]}</span>
                <time dateTime={created}>{formatWhen(created, language)}</time>
              </>
            )}
          />
          <StudyPane key={shown.id} summary={shown} opensOnResults={shown.id === revealed} />
        </>
      ) : (
        <Placeholder icon={Star} title={rate.emptyTitle} text={rate.emptyText}>
          <Button variant="primary" keys="N" onClick={add}>
            {rate.create}
          </Button>
        </Placeholder>
      )}
      {isAdding && <NewStudy onClose={() => setAdding(false)} />}
    </div>
  );
}
