import { useQuery } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import type { StudyId } from "../../api/generated";
import { query } from "../../api/queries";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { Pending, Placeholder } from "../../components/Placeholder";
import { useText } from "../../i18n";
import { Desk } from "../../rating/Desk";
import { saver } from "./saver";
import { openStudy } from "./store";

export function Sitting({ study, rater }: { study: StudyId; rater: string }) {
  const t = useText();
  const fetched = useQuery({ ...query("deal", { study, rater }), staleTime: Infinity, gcTime: 0 });
  const [{ save, flush, status }] = useState(() => saver(study, rater));
  const { waiting, error } = useStore(status);
  /** A failure to save holds the rater back once, so that they see it. */
  async function leaveSaved() {
    if (waiting > 0 && !error) await flush();
    if (error || !status.getState().error) openStudy(study);
  }
  const leave = <Button onClick={() => void leaveSaved()}>{t.rate.leave}</Button>;
  if (fetched.error) {
    return (
      <Placeholder icon={CircleAlert} title={t.couldNotLoad} text={fetched.error.message}>
        {leave}
      </Placeholder>
    );
  }
  if (!fetched.data) return <Pending query={fetched} />;
  const notice = error && (
    <Notice tone="error" actions={<Button onClick={() => void flush()}>{t.retry}</Button>}>
      {t.rate.unsaved(waiting)} {error.message}
    </Notice>
  );
  return <Desk deck={fetched.data} onMark={save} tools={leave} farewell={t.rate.farewell} notice={notice} />;
}
