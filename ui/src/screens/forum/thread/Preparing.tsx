import type { RunId } from "../../../api/generated";
import { WorkProgress } from "../../../components/WorkProgress";
import { useText } from "../../../i18n";
import { useWork } from "../../../live/store";

/** Shown while a run waits for its model. */
export function Preparing({ run }: { run: RunId }) {
  const { forum } = useText();
  const work = useWork({ kind: "run", run });
  if (!work?.progress) return null;
  return (
    <div className="card preparing">
      <h2>{forum.preparing}</h2>
      <WorkProgress work={work} />
      <p className="hint">{forum.preparingNote}</p>
    </div>
  );
}
