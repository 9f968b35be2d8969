import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import type { Fork, RunView } from "../../../api/generated";
import { refresh, useCommand } from "../../../api/queries";
import { call } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { Pending } from "../../../components/Placeholder";
import { useText } from "../../../i18n";
import { polling } from "../../../live/paged";
import { useRun, useRuns } from "../../../live/store";
import type { Selection } from "../thread/Responses";
import { comparedPost } from "./changes";
import { Contrasts } from "./Contrasts";
import { MapPair } from "./MapPair";
import { NetworkContrasts } from "./NetworkContrasts";
import { PagedPair, TurnPairs } from "./TurnPairs";
import "./fork.css";

const PAGED_COMPARISON_MS = 3000;

/** A branch beside its original since the fork, under their difference. */
export function Comparison({ branch, fork, ...selection }: { branch: RunView; fork: Fork } & Selection) {
  const t = useText();
  const { id, people } = branch.summary;
  const { view: original, fetched } = useRun(fork.parent);
  const controls = (useRuns().runs ?? []).filter(
    ({ fork }) => fork?.difference.kind === "seed" && fork.difference.branch === id,
  );
  const all = [branch.summary, ...(original ? [original.summary] : []), ...controls];
  const isPaged = branch.paged || original?.paged === true;
  const { version, refetchInterval } = polling(all, PAGED_COMPARISON_MS);
  const comparison = useQuery({
    queryKey: ["comparison", id, isPaged ? version : all.map(({ turns_done }) => turns_done)],
    queryFn: () => call("comparison", { branch: id }),
    placeholderData: keepPreviousData,
    refetchInterval: isPaged && refetchInterval,
    gcTime: 0,
  });
  const complete = useCommand("complete_comparison", { onSuccess: () => refresh("list_runs", "open_run") });
  if (!original) return <Pending query={fetched} />;

  const unfinished = all.filter(({ status }) => status !== "finished");
  const finish = unfinished.some(({ status }) => status !== "running") && (
    <Button icon={Play} disabled={complete.isPending} onClick={() => complete.mutate({ branch: id })}>
      {t.fork.complete}
    </Button>
  );
  const left = unfinished.reduce((sum, run) => sum + run.turns_planned - run.turns_done, 0);
  const networkPost = branch.plan.network && fork.difference.kind === "change" && comparedPost(fork.difference.change);
  const Turns = isPaged ? PagedPair : TurnPairs;

  return (
    <div className="comparison pane-body">
      {left > 0 && (
        <Notice tone="info" actions={finish}>
          {networkPost ? t.fork.unfinishedRounds(Math.ceil(left / people.length)) : t.fork.unfinished(left)}
        </Notice>
      )}
      {!comparison.data ? (
        <Pending query={comparison} />
      ) : networkPost ? (
        <NetworkContrasts comparison={comparison.data} post={networkPost} />
      ) : (
        <Contrasts comparison={comparison.data} />
      )}
      <div className="pairs">
        <h3>{t.fork.original(fork.parent)}</h3>
        <h3>{t.fork.branch(id)}</h3>
        {networkPost ? (
          <MapPair original={original} branch={branch} post={networkPost} />
        ) : (
          <Turns original={original} branch={branch} fork={fork} {...selection} />
        )}
      </div>
    </div>
  );
}
