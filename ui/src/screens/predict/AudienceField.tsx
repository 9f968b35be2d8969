import type { Audience } from "../../api/generated";
import { Button } from "../../components/Button";
import { Choice } from "../../components/Choice";
import { Notice } from "../../components/Notice";
import { Pending } from "../../components/Placeholder";
import { Segmented } from "../../components/Segmented";
import { useText } from "../../i18n";
import { translateMessage } from "../../i18n/errors";
import { goTo } from "../../state/place";
import { PeoplePicker } from "../forum/composer/PeoplePicker";
import { useAudience, type AudienceChoice } from "./audience";
import { SourceField } from "./SourceField";

interface Props {
  kinds: Audience["kind"][];
  choice: AudienceChoice;
  onChange: (change: Partial<AudienceChoice>) => void;
}

/** The card of a form that says whom to ask. */
export function AudienceField({ kinds, choice, onChange }: Props) {
  const { predict } = useText();
  const { everyone, picked } = useAudience(choice);
  return (
    <section className="card form-card">
      <header className="row">
        <h3 className="grow">{predict.who}</h3>
        <Segmented
          label={predict.who}
          value={choice.who}
          onValue={(who) => onChange({ who })}
          options={kinds.map((kind) => [kind, predict.audiences[kind]] as const)}
        />
      </header>
      {choice.who === "panel" && <PanelField choice={choice} onChange={onChange} />}
      {choice.who === "people" && (
        <PeoplePicker people={everyone} picked={picked} missing={false} onPicked={(people) => onChange({ people })} />
      )}
      {choice.who === "voters" && <SourceField />}
    </section>
  );
}

function PanelField({ choice, onChange }: Pick<Props, "choice" | "onChange">) {
  const { predict, forum } = useText();
  const { panels, panel } = useAudience(choice);
  if (!panels.data) return <Pending query={panels} />;
  if (!panel) {
    return (
      <Notice tone="info" actions={<Button onClick={() => goTo("people")}>{predict.goToPeople}</Button>}>
        {predict.noPanels}
      </Notice>
    );
  }
  return (
    <>
      <Choice
        label={predict.panel}
        hint={panel.targets.length > 0 ? predict.weighted(Math.round(panel.effective_size)) : undefined}
        name="audience-panel"
        value={panel.name}
        options={panels.data.map(({ name, people }) => [name, `${name} · ${forum.people(people.length)}`] as const)}
        onValue={(panel) => onChange({ panel })}
      />
      {panel.problem && <Notice tone="warning">{translateMessage(panel.problem)}</Notice>}
    </>
  );
}
