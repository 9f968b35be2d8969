import { GitFork } from "lucide-react";
import type { Change, Fork, Plan } from "../../../api/generated";
import { Segmented } from "../../../components/Segmented";
import { useText } from "../../../i18n";
import type { Dictionary } from "../../../i18n/dictionaries";
import { openRun } from "../../../state/place";

export type BranchView = "compare" | "thread";

interface Props {
  fork: Fork;
  plan: Plan;
  shown: BranchView;
  onShown: (view: BranchView) => void;
}

/** Where a branch comes from, and what is different in it. */
export function BranchBar({ fork: { parent, kept, difference }, plan, shown, onShown }: Props) {
  const t = useText();
  const roundsKept = kept / plan.people.length;
  return (
    <div className="branch-bar">
      <GitFork aria-hidden />
      <p className="grow clamp">
        <button type="button" className="link" onClick={() => openRun(parent)}>
          {plan.network && Number.isInteger(roundsKept)
            ? t.fork.originRound(parent, roundsKept + 1)
            : t.fork.origin(parent, kept + 1)}
        </button>{" "}
        {difference.kind === "change" ? described(difference.change, plan, t) : t.fork.control(difference.branch)}
      </p>
      {difference.kind === "change" && (
        <Segmented
          label={t.fork.view}
          value={shown}
          onValue={onShown}
          options={[
            ["compare", t.fork.views.compare],
            ["thread", plan.network ? t.network.name : t.fork.views.thread],
          ]}
        />
      )}
    </div>
  );
}

function described(change: Change, plan: Plan, { fork: { changed }, networkForm }: Dictionary): string {
  if (change.kind === "post") return changed.post(change.text);
  if (change.kind === "claim") return change.sides === "none" ? changed.noSides : changed.claim(change.text ?? "");
  if (change.kind === "model") return changed.model(change.model);
  if (change.kind === "feed") return changed.feed(networkForm.feeds[change.feed]);
  if (change.kind === "remove_post") return changed.remove_post(change.post);
  if (change.kind === "correction") return changed.correction(change.post, change.text);
  const name = plan.people.find(({ id }) => id === change.person)?.profile.core_identity.name ?? change.person;
  switch (change.kind) {
    case "value":
      return change.text === null ? changed.withoutValue(name) : changed.value(name, change.text);
    case "remember":
      return changed.remember(name, change.text);
    case "forget":
    case "mood":
    case "remove_person":
      return changed[change.kind](name);
  }
}
