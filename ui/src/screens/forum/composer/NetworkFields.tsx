import { useMemo } from "react";
import { pickFile } from "../../../api/transport";
import { Choice, optionsOf } from "../../../components/Choice";
import { Field, TextField } from "../../../components/Field";
import { Notice } from "../../../components/Notice";
import { PathField } from "../../../components/PathField";
import { useText } from "../../../i18n";
import { attributeLabel, groupsOf } from "../../people/panels/groups";
import type { Form, Mistake } from "./form";
import { isGenerated, MAX_DEGREE, type NetworkForm } from "./networkForm";
import { PosterChoice } from "./PosterChoice";
import { change, useForm } from "./store";
import { usePicked } from "./usePicked";

interface Props {
  form: Form;
  mistakes: Mistake[];
}

function changeNetwork(fields: Partial<NetworkForm>): void {
  change({ network: { ...useForm.getState().network, ...fields } });
}

export function NetworkFields({ form: { network, by }, mistakes }: Props) {
  const t = useText();
  const text = t.networkForm;
  return (
    <div className="fields composer-network">
      <Field label={text.by} hint={text.byHint}>
        {(control) => <PosterChoice {...control} name="by" by={by} onBy={(by) => change({ by })} />}
      </Field>
      <Choice
        label={text.feed}
        hint={text.feedHints[network.feed]}
        name="feed"
        value={network.feed}
        options={optionsOf(text.feeds)}
        onValue={(feed) => changeNetwork({ feed })}
      />
      <Choice
        label={text.source}
        hint={text.sourceHints[network.source]}
        name="network"
        value={network.source}
        options={optionsOf(text.sources)}
        onValue={(source) => changeNetwork({ source })}
      />
      {isGenerated(network) && (
        <div className="fields">
          <TextField
            label={text.degree}
            error={mistakes.includes("degree") && t.wholeNumber(1, MAX_DEGREE)}
            name="degree"
            type="number"
            min={1}
            max={MAX_DEGREE}
            value={network.degree}
            onValue={(degree) => changeNetwork({ degree })}
          />
          {network.source === "homophily" && <AttributeChoice attribute={network.attribute} />}
        </div>
      )}
      {network.source === "file" && (
        <PathField
          label={text.edges}
          hint={text.edgesHint}
          error={mistakes.includes("edges") && text.noEdges}
          name="edges"
          value={network.edges}
          onValue={(edges) => changeNetwork({ edges })}
          pickers={[[t.composer.browse, () => pickFile({ name: "CSV", extensions: ["csv", "tsv"] })]]}
        />
      )}
      <Notice tone="info">{t.network.caveat}</Notice>
    </div>
  );
}

function AttributeChoice({ attribute }: { attribute: string }) {
  const t = useText();
  const picked = usePicked();
  const known = useMemo(() => new Set(picked.flatMap(({ profile }) => [...groupsOf(profile).keys()])), [picked]);
  // One that was chosen for other people stays in sight, since it still acts.
  const names = [...new Set(["", ...known, attribute])].sort();
  return (
    <Choice
      label={t.networkForm.attribute}
      name="alike"
      value={attribute}
      options={names.map((name) => [name, name ? attributeLabel(name, t) : t.networkForm.wholeProfile] as const)}
      onValue={(attribute) => changeNetwork({ attribute })}
    />
  );
}

export function AdvancedNetworkFields({ form: { network }, mistakes }: Props) {
  const { networkForm: text } = useText();
  return (
    <>
      <TextField
        label={text.speaking}
        hint={text.speakingHint}
        error={mistakes.includes("speaking") && text.notAShare}
        name="speaking"
        inputMode="decimal"
        placeholder={text.automatic}
        value={network.speaking}
        onValue={(speaking) => changeNetwork({ speaking })}
      />
      <Choice
        label={text.ties}
        name="ties"
        value={network.ties}
        options={optionsOf(text.tieKinds)}
        onValue={(ties) => changeNetwork({ ties })}
      />
      <Choice
        label={text.decision}
        hint={text.decisionHints[network.decision]}
        name="decision"
        value={network.decision}
        options={optionsOf(text.decisions)}
        onValue={(decision) => changeNetwork({ decision })}
      />
    </>
  );
}
