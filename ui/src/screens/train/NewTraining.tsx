import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { TrainingEstimate, TrainOptions, TrainSettings } from "../../api/generated";
import { adaptersQuery, datasetsQuery, query, refresh, useCommand } from "../../api/queries";
import { pickFile } from "../../api/transport";
import { Choice, optionsOf } from "../../components/Choice";
import { Checkbox, TextField } from "../../components/Field";
import { FormDialog } from "../../components/FormDialog";
import { Notice } from "../../components/Notice";
import { PathField } from "../../components/PathField";
import { JobProgress } from "../../components/WorkProgress";
import { useText } from "../../i18n";
import { translateMessages } from "../../i18n/errors";
import { formatBytes } from "../../lib/format";
import { isWholeNumber } from "../../lib/numbers";
import { ModelField } from "../models/ModelField";
import { freeName, openAdapter } from "./store";

type Setting = "rank" | "learning_rate" | "batch" | "epochs" | "patience" | "max_tokens";

const BLANK = { name: "", path: "", person: "", model: "", from: "", reviewed: false };
const MOST = 32_768;

function isSound(setting: Setting, typed = ""): boolean {
  return typed.trim() === "" || (setting === "learning_rate" ? Number(typed) > 0 : isWholeNumber(typed, 1, MOST));
}

/** It estimates first. Any change takes the estimate away again. */
export function NewTraining({ dataset, onClose }: { dataset?: string; onClose: () => void }) {
  const t = useText();
  const text = t.train;
  const datasets = useQuery(datasetsQuery).data ?? [];
  const adapters = useQuery(adaptersQuery).data?.map(({ name }) => name) ?? [];
  const defaults = useQuery(query("default_train_settings", {})).data;
  const [form, setForm] = useState({ ...BLANK, dataset });
  const [typed, setTyped] = useState<Partial<Record<Setting, string>>>({});
  const estimate = useCommand("estimate_training", { showsError: true });
  const train = useCommand("train", { onError: () => refresh("list_adapters", "open_adapter") });
  function change(part: Partial<typeof form>, settings = typed) {
    setForm({ ...form, ...part });
    setTyped(settings);
    estimate.reset();
  }
  const chosen = datasets.find(({ name }) => name === (form.dataset ?? datasets[0]?.name));
  const suggested = freeName(form.person || (chosen?.name ?? ""), adapters);
  function submit(defaults: TrainSettings) {
    const given = Object.entries(typed).flatMap(([name, value]) =>
      value.trim() ? [[name, Number(value)] as const] : [],
    );
    const options: TrainOptions = {
      adapter: form.name.trim() || suggested,
      data: chosen
        ? { kind: "dataset", name: chosen.name, reviewed: form.reviewed }
        : { kind: "file", path: form.path.trim() },
      people: form.person ? [form.person] : [],
      model: form.model || null,
      from: form.from || null,
      settings: { ...defaults, ...Object.fromEntries(given) },
      seed: estimate.data?.seed ?? null,
    };
    if (!estimate.data) {
      estimate.mutate({ options });
      return;
    }
    train.mutate({ options });
    openAdapter(options.adapter);
    onClose();
  }
  const settings = optionsOf(text.settings);
  const named = (names: string[]) => names.map((name) => [name, name] as const);
  return (
    <FormDialog
      wide
      title={text.create}
      action={estimate.data ? text.start : text.estimate}
      status={estimate}
      isReady={
        (chosen !== undefined || form.path.trim() !== "") && settings.every(([name]) => isSound(name, typed[name]))
      }
      onSubmit={() => defaults && submit(defaults)}
      onClose={onClose}
    >
      <div className="fields">
        <Choice
          label={text.data}
          name="dataset"
          value={chosen?.name ?? ""}
          options={[...named(datasets.map(({ name }) => name)), ["", t.datasets.sources.file]]}
          onValue={(dataset) => change({ dataset, person: "" })}
        />
        <Choice
          label={text.whose}
          name="person"
          value={form.person}
          options={[["", text.everybody], ...named(chosen?.people ?? [])]}
          onValue={(person) => change({ person })}
        />
        <ModelField
          label={text.base}
          unset={text.labsModel}
          model={form.model}
          onModel={(model) => change({ model })}
        />
        <TextField
          name="name"
          label={text.name}
          placeholder={suggested}
          value={form.name}
          onValue={(name) => change({ name })}
        />
      </div>
      {!chosen && (
        <PathField
          label={t.datasets.file}
          hint={t.datasets.sourceHints.file}
          value={form.path}
          onValue={(path) => change({ path })}
          pickers={[[t.datasets.choose, pickFile]]}
        />
      )}
      {chosen && chosen.waiting > 0 && (
        <Checkbox
          name="reviewed"
          label={text.reviewed}
          checked={form.reviewed}
          onChecked={(reviewed) => change({ reviewed })}
        />
      )}
      <details className="train-settings">
        <summary>{text.advanced}</summary>
        <div className="fields fields-three">
          {settings.map(([name, label]) => (
            <TextField
              key={name}
              name={name}
              label={label}
              placeholder={String(defaults?.[name] ?? text.automatic)}
              error={
                !isSound(name, typed[name]) && (name === "learning_rate" ? text.aboveZero : t.wholeNumber(1, MOST))
              }
              value={typed[name] ?? ""}
              onValue={(value) => change({}, { ...typed, [name]: value })}
            />
          ))}
          <Choice
            label={text.from}
            name="from"
            value={form.from}
            options={[["", text.fromScratch], ...named(adapters)]}
            onValue={(from) => change({ from })}
          />
        </div>
      </details>
      <JobProgress job="estimate" />
      {estimate.data && <Estimated estimate={estimate.data} />}
    </FormDialog>
  );
}

function Estimated({ estimate }: { estimate: TrainingEstimate }) {
  const { train: text } = useText();
  return (
    <>
      <Notice tone="info">
        <strong className="estimate">{text.cost(estimate.seconds, formatBytes(estimate.memory_bytes))}</strong>{" "}
        {text.plan(estimate.training_items, estimate.held_out_items, estimate.steps)}
      </Notice>
      {estimate.warnings.length > 0 && <Notice tone="warning">{translateMessages(estimate.warnings)}</Notice>}
    </>
  );
}
