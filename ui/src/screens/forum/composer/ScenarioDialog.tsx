import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { isStopped } from "../../../api/errors";
import type { Scenario } from "../../../api/generated";
import { query, useCommand } from "../../../api/queries";
import { IN_BROWSER } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Notice } from "../../../components/Notice";
import { JobProgress } from "../../../components/WorkProgress";
import { useText } from "../../../i18n";
import { translateMessage } from "../../../i18n/errors";
import { shownPath } from "../../../lib/paths";
import { showStarted } from "../started";
import { Downloads } from "./Downloads";
import { ScenarioPath, ScenarioUpload } from "./ScenarioFile";
import { Warnings } from "./Warnings";

const ScenarioFile = IN_BROWSER ? ScenarioUpload : ScenarioPath;

/** Shows what a scenario file would run, and starts it. */
export function ScenarioDialog({ onClose }: { onClose: () => void }) {
  const { composer } = useText();
  const read = useCommand("read_scenarios", { showsError: true });
  return (
    <Dialog title={composer.openScenario} description={composer.scenarioLead} wide onClose={onClose}>
      <ScenarioFile
        isReading={read.isPending}
        onPath={(path) => (path === null ? read.reset() : read.mutate({ path }))}
      />
      {read.error && <Notice tone="error">{read.error.message}</Notice>}
      {read.data?.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {translateMessage(warning)}
        </Notice>
      ))}
      {read.data?.scenarios.map((scenario, index) => (
        <ScenarioCard key={index} scenario={scenario} />
      ))}
    </Dialog>
  );
}

function ScenarioCard({ scenario }: { scenario: Scenario }) {
  const { composer, forum } = useText();
  const { people, options } = scenario;
  const preflight = useQuery(query("preflight_scenario", { scenario })).data;
  const start = useCommand("start_scenario", { showsError: true, onSuccess: showStarted });
  const facts = [
    composer.modes[options.mode],
    people.map(({ core_identity }) => core_identity.name).join(", "),
    preflight?.model,
    options.memory === "carry" && forum.carriesMemory,
  ];
  return (
    <div className="card scenario">
      <div className="row">
        <div className="grow">
          <strong className="clamp">{options.name ?? options.posts[0]?.text}</strong>
          <p className="hint clamp">
            {[...facts, ...options.knowledge.map(({ folder }) => shownPath(folder))].filter(Boolean).join(" · ")}
          </p>
        </div>
        <Button
          variant="primary"
          icon={Play}
          disabled={!preflight || start.isPending}
          onClick={() => start.mutate({ scenario })}
        >
          {preflight?.download_bytes ? composer.downloadAndStart : composer.start}
        </Button>
      </div>
      {preflight && <Warnings preflight={preflight} />}
      {preflight && <Downloads preflight={preflight} />}
      {start.isPending && <JobProgress job="search" />}
      {start.error && !isStopped(start.error) && <Notice tone="error">{start.error.message}</Notice>}
    </div>
  );
}
