import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { isStopped } from "../../api/errors";
import type { PersonId, ReferenceSource } from "../../api/generated";
import { collectionsQuery, refresh, useCommand } from "../../api/queries";
import { Button } from "../../components/Button";
import { Choice, optionsOf } from "../../components/Choice";
import { Field, TextArea, TextField } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import { JobProgress } from "../../components/WorkProgress";
import { useText } from "../../i18n";
import { titleOf } from "../../lib/format";
import { usePickableRuns } from "../../live/store";
import { ModelField } from "../models/ModelField";

const BLANK = { person: "", post: "", text: "", collection: "", author: "", run: "", model: "" };

export function AddReferences({ people }: { people: [PersonId, string][] }) {
  const { evaluate } = useText();
  const words = evaluate.references;
  const [kind, setKind] = useState<ReferenceSource["kind"]>("typed");
  const [form, setForm] = useState(BLANK);
  const collections = useQuery(collectionsQuery).data?.map(({ name }) => [name, name] as const) ?? [];
  const runs = usePickableRuns().map((run) => [run.id, `${run.id} · ${titleOf(run)}`] as const);
  const add = useCommand("add_references", {
    showsError: true,
    onSuccess: () => {
      refresh("list_references");
      setForm((form) => ({ ...form, text: "" }));
    },
    // What a model wrote before it was stopped is kept.
    onError: () => refresh("list_references"),
  });
  const bound = (name: keyof typeof BLANK) => ({
    name,
    value: form[name],
    onValue: (value: string) => setForm({ ...form, [name]: value }),
  });
  const { person, post, text, collection, author, run, model } = form;
  const sources: Record<typeof kind, ReferenceSource | ""> = {
    typed: person && text.trim() && { kind: "typed", person, post, text },
    collection: collection && {
      kind: "collection",
      collection,
      person: person || null,
      author: (person && author.trim()) || null,
    },
    model: run && { kind: "model", run, model: model || null },
  };
  const source = sources[kind];
  return (
    <div className="dialog-scroll">
      <Segmented label={words.source} value={kind} onValue={setKind} options={optionsOf(words.sources)} />
      <p className="hint">{words.hints[kind]}</p>
      {kind === "collection" && (
        <Choice label={words.collection} options={[["", ""], ...collections]} {...bound("collection")} />
      )}
      {kind !== "model" && (
        <Choice
          label={words.person}
          options={[["", kind === "typed" ? "" : words.everybody], ...people]}
          {...bound("person")}
        />
      )}
      {kind === "collection" && person && (
        <TextField label={words.author} hint={words.authorHint} {...bound("author")} />
      )}
      {kind === "typed" && (
        <>
          <Field label={words.post} hint={words.postHint}>
            {(control) => <TextArea {...control} {...bound("post")} />}
          </Field>
          <Field label={words.text}>{(control) => <TextArea {...control} rows={3} {...bound("text")} />}</Field>
        </>
      )}
      {kind === "model" && (
        <>
          <Choice label={words.run} options={[["", ""], ...runs]} {...bound("run")} />
          <ModelField label={words.model} unset={evaluate.labsJudge} model={model} onModel={bound("model").onValue} />
        </>
      )}
      <Button variant="primary" disabled={!source || add.isPending} onClick={() => source && add.mutate({ source })}>
        {words.add}
      </Button>
      <JobProgress job="references" />
      {add.data && <Notice tone="info">{words.added(add.data.length)}</Notice>}
      {add.error && !isStopped(add.error) && <Notice tone="error">{add.error.message}</Notice>}
    </div>
  );
}
