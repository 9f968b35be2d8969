import { useQuery } from "@tanstack/react-query";
import { Star } from "lucide-react";
import { useState } from "react";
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
  return isSitting && study !== null ? <Sitting study={study} rater={rater} /> : <Studies open={study} />;
}

function Studies({ open }: { open: string | null }) {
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
          <StudyPane key={shown.id} study={shown} />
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
