import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { ExampleSource, PersonId } from "../../api/generated";
import { collectionsQuery, peopleQuery, query, refresh, useCommand } from "../../api/queries";
import { pickFile } from "../../api/transport";
import { Choice, optionsOf } from "../../components/Choice";
import { Field, TextArea, TextField } from "../../components/Field";
import { FormDialog } from "../../components/FormDialog";
import { PathField } from "../../components/PathField";
import { useText } from "../../i18n";
import { translateMessage } from "../../i18n/errors";
import { titleOf } from "../../lib/format";
import { isWholeNumber } from "../../lib/numbers";
import { usePickableRuns } from "../../live/store";
import { notify } from "../../state/toasts";
import { ModelField } from "../models/ModelField";
import { PeoplePicker } from "../forum/composer/PeoplePicker";
import { openDataset } from "./store";

const MOST = 10_000;

interface Form {
  kind: ExampleSource["kind"];
  model: string;
  people: PersonId[];
  posts: string;
  pool: string;
  run: string;
  study: string;
  collection: string;
  authors: string;
  path: string;
}

const BLANK: Form = {
  kind: "teacher",
  model: "",
  people: [],
  posts: "",
  pool: "24",
  run: "",
  study: "",
  collection: "",
  authors: "0",
  path: "",
};

/** By data set, a teacher's form whose writing failed after its dialog had closed. The dialog opens with it again. */
const failed = new Map<string | undefined, { name: string; form: Form }>();

/** Null while something is missing. */
function sourceOf(form: Form): ExampleSource | null {
  const { kind, people, run, study, collection } = form;
  const posts = form.posts.split("\n").filter((post) => post.trim() !== "");
  switch (kind) {
    case "teacher":
      return people.length > 0 && isWholeNumber(form.pool, posts.length > 0 ? 0 : 1, MOST)
        ? { kind, model: form.model || null, people, posts, pool: Number(form.pool) }
        : null;
    case "run":
      return run ? { kind, run } : null;
    case "study":
      return study ? { kind, study } : null;
    case "collection":
      return collection && isWholeNumber(form.authors, 0, MOST)
        ? { kind, collection, authors: Number(form.authors) }
        : null;
    case "file":
      return form.path.trim() ? { kind, path: form.path.trim() } : null;
  }
}

/** Without a data set, it makes one. A teacher takes long, so its dialog closes at once. */
export function AddItems({ dataset, onClose }: { dataset?: string; onClose: () => void }) {
  const { datasets: text } = useText();
  const [name, setName] = useState(failed.get(dataset)?.name ?? dataset ?? "");
  const [form, setForm] = useState(failed.get(dataset)?.form ?? BLANK);
  const add = useCommand("add_examples", {
    showsError: form.kind !== "teacher",
    onSuccess: ({ dataset, added, duplicates, warnings }, { source }) => {
      notify("done", [text.added(added, duplicates), ...warnings.map(translateMessage)].join("\n"));
      openDataset(dataset);
      refresh("list_datasets", "list_examples");
      if (source.kind !== "teacher") onClose();
    },
    onError: (_, { source }) => {
      if (source.kind === "teacher") failed.set(dataset, { name, form });
    },
  });
  const source = sourceOf(form);
  function start() {
    failed.delete(dataset);
    if (source) add.mutate({ dataset: name, source });
    if (form.kind === "teacher") onClose();
  }
  return (
    <FormDialog
      wide
      title={dataset ? text.addItems : text.create}
      action={form.kind === "teacher" ? text.write : text.addItems}
      status={add}
      isReady={source !== null && name.trim() !== ""}
      onSubmit={start}
      onClose={onClose}
    >
      {!dataset && <TextField data-autofocus name="name" label={text.name} value={name} onValue={setName} />}
      <Choice
        label={text.source}
        hint={text.sourceHints[form.kind]}
        name="source"
        value={form.kind}
        options={optionsOf(text.sources)}
        onValue={(kind) => setForm({ ...form, kind })}
      />
      <SourceFields form={form} change={(part) => setForm({ ...form, ...part })} />
    </FormDialog>
  );
}

function SourceFields({ form, change }: { form: Form; change: (part: Partial<Form>) => void }) {
  const t = useText();
  const text = t.datasets;
  const people = useQuery(peopleQuery).data?.people ?? [];
  const offered = {
    run: usePickableRuns().map((run) => [run.id, `${run.id} · ${titleOf(run).slice(0, 80)}`] as const),
    study: useQuery(query("list_studies", {})).data?.map(({ id, name }) => [id, `${id} · ${name}`] as const),
    collection: useQuery(collectionsQuery).data?.map(({ name }) => [name, name] as const),
  };
  const count = (name: "pool" | "authors") => (
    <TextField
      name={name}
      label={text[name]}
      error={!isWholeNumber(form[name], 0, MOST) && t.wholeNumber(0, MOST)}
      inputMode="numeric"
      value={form[name]}
      onValue={(typed) => change({ [name]: typed })}
    />
  );
  const { kind } = form;
  if (kind === "file") {
    const onValue = (path: string) => change({ path });
    return <PathField label={text.file} value={form.path} onValue={onValue} pickers={[[text.choose, pickFile]]} />;
  }
  if (kind !== "teacher") {
    const options = offered[kind] ?? [];
    return (
      <div className="fields">
        <Choice
          label={text.which[kind]}
          name={kind}
          value={form[kind]}
          options={[["", options.length > 0 ? text.choose : text.noneYet], ...options]}
          onValue={(chosen) => change({ [kind]: chosen })}
        />
        {kind === "collection" && count("authors")}
      </div>
    );
  }
  return (
    <>
      <PeoplePicker people={people} picked={form.people} missing={false} onPicked={(people) => change({ people })} />
      <div className="fields">
        <ModelField
          label={text.teacher}
          unset={t.evaluate.labsJudge}
          model={form.model}
          onModel={(model) => change({ model })}
        />
        {count("pool")}
      </div>
      <Field label={text.posts}>
        {(control) => <TextArea {...control} name="posts" value={form.posts} onValue={(posts) => change({ posts })} />}
      </Field>
    </>
  );
}
