import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { ModelInfo } from "../../api/generated";
import { useCommand } from "../../api/queries";
import { IN_BROWSER, pickFile, pickFolder } from "../../api/transport";
import { Button } from "../../components/Button";
import { Field, Input, Select, TextField } from "../../components/Field";
import { FormDialog } from "../../components/FormDialog";
import { Segmented } from "../../components/Segmented";
import { useText } from "../../i18n";
import { isWholeNumber } from "../../lib/numbers";
import { notify } from "../../state/toasts";
import { showModels } from "./actions";

type Kind = "folder" | "file" | "hub" | "endpoint";
const KINDS: [Kind, ...Kind[]] = IN_BROWSER ? ["hub", "endpoint"] : ["folder", "file", "hub", "endpoint"];

const PLACEHOLDERS = { folder: "", file: "", hub: "Qwen/Qwen2.5-3B-Instruct", endpoint: "http://localhost:8080/v1" };
const LIMITS = { concurrency: 1024, timeout: 86_400 };
const BLANK = { source: "", name: "", remoteModel: "", apiKey: "", concurrency: "", timeout: "", tunedAs: "" };

export function AddModel({ models, onClose }: { models: ModelInfo[]; onClose: () => void }) {
  const t = useText();
  const [kind, setKind] = useState(KINDS[0]);
  const [form, setForm] = useState(BLANK);
  const [tried, setTried] = useState(false);
  const add = useCommand("add_model", {
    showsError: true,
    onSuccess: (models) => {
      showModels(models);
      notify("done", t.models.added);
      onClose();
    },
  });
  const browse = useMutation({
    mutationFn: () => (kind === "folder" ? pickFolder() : pickFile({ name: "GGUF", extensions: ["gguf"] })),
    onSuccess: (path) => setForm((form) => ({ ...form, source: path ?? form.source })),
  });

  const endpoint = kind === "endpoint";
  const bind = (name: keyof typeof BLANK) => ({
    name,
    value: form[name],
    spellCheck: false,
    onValue: (value: string) => setForm({ ...form, [name]: value }),
  });
  const outOfRange = (name: keyof typeof LIMITS) =>
    endpoint && form[name] !== "" && !isWholeNumber(form[name], 1, LIMITS[name]);

  function submit() {
    setTried(true);
    if (form.source.trim() === "" || outOfRange("concurrency") || outOfRange("timeout")) return;
    const remote = endpoint ? form : BLANK;
    add.mutate({
      model: {
        source: form.source.trim(),
        name: form.name.trim() || null,
        remote_model: remote.remoteModel.trim() || null,
        api_key: remote.apiKey.trim() || null,
        concurrency: Number(remote.concurrency) || null,
        timeout_seconds: Number(remote.timeout) || null,
        tuned_as: form.tunedAs || null,
      },
    });
  }

  return (
    <FormDialog
      title={t.models.add}
      description={IN_BROWSER ? t.browser.modelOnServer : undefined}
      action={t.models.addConfirm}
      status={add}
      isReady
      onSubmit={submit}
      onClose={onClose}
    >
      <Segmented
        label={t.models.kind}
        value={kind}
        onValue={(next) => {
          setKind(next);
          add.reset();
        }}
        options={KINDS.map((value) => [value, t.models.kinds[value]])}
      />
      <Field
        label={t.models.sources[kind]}
        hint={t.models.sourceHints[kind]}
        error={tried && form.source.trim() === "" && t.models.sourceNeeded}
      >
        {(control) => (
          <div className="row">
            <Input {...control} {...bind("source")} placeholder={PLACEHOLDERS[kind]} data-autofocus />
            {(kind === "folder" || kind === "file") && (
              <Button onClick={() => browse.mutate()}>{t.models.browse}</Button>
            )}
          </div>
        )}
      </Field>
      <TextField label={t.models.name} {...bind("name")} />
      <Field label={t.models.tunedAs} hint={t.models.tunedAsHint}>
        {(control) => (
          <Select {...control} {...bind("tunedAs")}>
            <option value="">{t.models.tunedAsNone}</option>
            {models
              .filter((model) => model.kind === "catalogue")
              .map(({ name }) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
          </Select>
        )}
      </Field>
      {endpoint && (
        <>
          <TextField label={t.models.remoteModel} {...bind("remoteModel")} />
          <TextField label={t.models.apiKey} hint={t.models.apiKeyHint} type="password" {...bind("apiKey")} />
          <div className="fields">
            {(["concurrency", "timeout"] as const).map((name) => (
              <TextField
                key={name}
                label={t.models[name]}
                error={tried && outOfRange(name) && t.wholeNumber(1, LIMITS[name])}
                inputMode="numeric"
                placeholder={name === "concurrency" ? "8" : "120"}
                {...bind(name)}
              />
            ))}
          </div>
        </>
      )}
    </FormDialog>
  );
}
