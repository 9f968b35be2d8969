import { useQuery } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import type { Deck, StudyId } from "../../api/generated";
import { query } from "../../api/queries";
import { Button } from "../../components/Button";
import { Pending, Placeholder } from "../../components/Placeholder";
import { useText } from "../../i18n";
import { Desk } from "../../rating/Desk";
import { saverOf } from "./saver";
import { Unsaved } from "./Unsaved";

interface Props {
  study: StudyId;
  onLeave: (toResults: boolean) => void;
}

export function Sitting({ study, rater, onLeave }: Props & { rater: string }) {
  const t = useText();
  const fetched = useQuery({ ...query("deal", { study, rater }), staleTime: Infinity, gcTime: 0 });
  if (fetched.error) {
    return (
      <Placeholder icon={CircleAlert} title={t.couldNotLoad} text={fetched.error.message}>
        <Button onClick={() => onLeave(false)}>{t.rate.leave}</Button>
      </Placeholder>
    );
  }
  return fetched.data ? (
    <SavingDesk study={study} dealt={fetched.data} onLeave={onLeave} />
  ) : (
    <Pending query={fetched} />
  );
}

function SavingDesk({ study, dealt, onLeave }: Props & { dealt: Deck }) {
  const t = useText();
  const [{ save, flush, status, withUnsaved }] = useState(() => saverOf(study, dealt));
  const [deck] = useState(() => withUnsaved(dealt));
  const { waiting, error } = useStore(status);
  /** A failure to save holds the rater back once, so that they see it. */
  async function leaveSaved(toResults: boolean) {
    if (waiting > 0 && !error) await flush();
    if (error || !status.getState().error) onLeave(toResults);
  }
  const leave = <Button onClick={() => void leaveSaved(false)}>{t.rate.leave}</Button>;
  const onward = (
    <Button variant="primary" onClick={() => void leaveSaved(true)}>
      {t.rate.toResults}
    </Button>
  );
  const notice = <Unsaved study={study} deck={dealt} />;
  const farewell = error ? t.rate.farewellUnsaved : waiting > 0 ? t.people.saving : t.rate.farewell;
  return <Desk deck={deck} onMark={save} tools={leave} farewell={farewell} onward={onward} notice={notice} />;
}
