import { FlaskConical } from "lucide-react";
import type { KnowledgeSource, Plan, UsedModel } from "../../../api/generated";
import { useText } from "../../../i18n";

/** How the run is set up, and that it is simulated. */
export function RunFacts({ plan, models }: { plan: Plan; models: UsedModel[] }) {
  const { forum, composer, network, networkForm } = useText();
  const searches = plan.knowledge.filter(({ query }) => query !== undefined);
  const facts = [
    composer.modes[plan.mode],
    plan.network && network.feedFact(networkForm.feeds[plan.network.feed]),
    forum.people(plan.people.length),
    forum.rounds(plan.rounds),
    plan.order === "sequential" && plan.mode !== "debate" && composer.orders.sequential,
    plan.model,
    forum.seed(plan.seed),
    forum.sampling(plan.sampling.temperature, plan.sampling.top_p),
    plan.memory === "clean" && composer.memoryModes.clean,
    plan.agent !== "full" && composer.agents[plan.agent],
    plan.knowledge.length > 0 && forum.documents(plan.knowledge.flatMap(({ documents }) => documents).length),
  ];
  return (
    <div className="run-facts hint">
      <p>{facts.filter(Boolean).join(" · ")}</p>
      {models.length > 0 && <Models models={models} />}
      {searches.length > 0 && <Searches searches={searches} />}
      <p className="simulated">
        <span className="chip">
          <FlaskConical aria-hidden />
          {forum.simulated}
        </span>
        {forum.simulatedNote}
      </p>
    </div>
  );
}

/** What was sent to the search service, and the pages that each query found. */
function Searches({ searches }: { searches: KnowledgeSource[] }) {
  const { web } = useText();
  return (
    <details className="run-models run-searches">
      <summary>{web.searched(searches.length)}</summary>
      <p>{web.sentTo(searches[0]?.folder ?? "")}</p>
      {searches.map(({ query, documents }) => (
        <div key={query} className="quote">
          <strong dir="auto">{query}</strong>
          {documents.map(({ file }) => (
            <p key={file}>{file}</p>
          ))}
        </div>
      ))}
    </details>
  );
}

function Models({ models }: { models: UsedModel[] }) {
  const { forum } = useText();
  return (
    <details className="run-models">
      <summary>{forum.modelsUsed(models.length)}</summary>
      <table>
        <tbody>
          {models.map(({ purpose, name, identity, dropped_settings: dropped }) => (
            <tr key={`${purpose} ${name} ${identity}`} data-purpose={purpose}>
              <th scope="row">{forum.purposes[purpose]}</th>
              <td>
                {name}{" "}
                {dropped.length > 0 && <span className="chip chip-warning">{forum.without(dropped.join(", "))}</span>}
              </td>
              <td title={identity}>{identity !== name && <code>{identity}</code>}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
