import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download, Play, Trash2, UserPlus } from "lucide-react";
import { useState } from "react";
import type { AdapterView, TrainingResult } from "../../api/generated";
import { query, refresh, useCommand } from "../../api/queries";
import { call } from "../../api/transport";
import { Button, IconButton } from "../../components/Button";
import { ChartCard } from "../../components/ChartCard";
import { Confirm } from "../../components/Dialog";
import { Notice } from "../../components/Notice";
import { Pending } from "../../components/Placeholder";
import { JobProgress } from "../../components/WorkProgress";
import { useLanguage, useText } from "../../i18n";
import { translateMessage, translateMessages } from "../../i18n/errors";
import { formatDecimal } from "../../lib/format";
import { ExportAdapter } from "./AdapterFiles";
import { Assign } from "./Assign";
import { Comparison } from "./Comparison";

export function AdapterPane({ name }: { name: string }) {
  const t = useText();
  const text = t.train;
  const view = useQuery({
    ...query("open_adapter", { adapter: name, language: useLanguage() }),
    placeholderData: keepPreviousData,
    // A training in another program sends no events here.
    refetchInterval: ({ state }) => state.data?.training?.status === "running" && 3000,
  });
  const [dialog, setDialog] = useState<"assign" | "export" | "remove" | null>(null);
  const remove = useCommand("remove_adapter", { onSuccess: () => refresh("list_adapters", "list_people") });
  if (!view.data) return <Pending query={view} />;
  const [adapter, close] = [view.data, () => setDialog(null)];
  const { base, training } = adapter;
  return (
    <section className="adapter pane grow" aria-label={name}>
      <header className="pane-header">
        <h2 className="grow truncate">{name}</h2>
        <Button icon={UserPlus} disabled={!base} onClick={() => setDialog("assign")}>
          {text.assign}
        </Button>
        <IconButton icon={Download} label={text.export} disabled={!base} onClick={() => setDialog("export")} />
        <IconButton
          icon={Trash2}
          label={text.remove}
          disabled={training?.status === "running"}
          onClick={() => setDialog("remove")}
        />
      </header>
      <div className="pane-body report">
        {adapter.problem && <Notice tone="error">{translateMessage(adapter.problem)}</Notice>}
        {base && (
          <p className="muted adapter-facts">
            {text.facts(base, adapter.rank ?? 0)} {text.usedBy(adapter.people)}
          </p>
        )}
        {training && <Training adapter={adapter} training={training} />}
      </div>
      {dialog === "assign" && <Assign adapter={adapter} onClose={close} />}
      {dialog === "export" && <ExportAdapter adapter={name} onClose={close} />}
      {dialog === "remove" && (
        <Confirm
          title={text.remove}
          text={text.removeText}
          action={t.remove}
          onConfirm={() => remove.mutate({ adapter: name })}
          onClose={close}
        />
      )}
    </section>
  );
}

function Training({ adapter, training }: { adapter: AdapterView; training: TrainingResult }) {
  const { train: text } = useText();
  const resume = useCommand("resume_training");
  const { name, log, sampled } = adapter;
  const { status, held_out_loss_before: before, held_out_loss_after: after } = training;
  const isOver = status !== "running" && status !== "stopped";
  return (
    <>
      <section className="card training" data-status={status}>
        <div className="row">
          <dl className="training-figures grow">
            <Stat name={text.statuses[status]} value={text.steps(training.steps_done, training.steps_planned)} />
            {before !== null && after !== null && (
              <Stat name={text.heldOutLoss} value={`${formatDecimal(before)} → ${formatDecimal(after)}`} />
            )}
            {training.tokens_per_second !== null && (
              <Stat name={text.speed} value={String(training.tokens_per_second)} />
            )}
          </dl>
          {status === "stopped" && (
            <Button
              variant="primary"
              icon={Play}
              disabled={resume.isPending}
              onClick={() => resume.mutate({ adapter: name })}
            >
              {text.resume}
            </Button>
          )}
        </div>
        {status === "running" && <JobProgress job="training" />}
        {status === "stopped_early" && <p className="hint">{text.whyEarly}</p>}
      </section>
      {status === "diverged" && <Notice tone="error">{text.diverged(training.best_step)}</Notice>}
      {isOver && status !== "diverged" && training.best_step === 0 && <Notice tone="warning">{text.noGain}</Notice>}
      {adapter.warnings.length > 0 && <Notice tone="warning">{translateMessages(adapter.warnings)}</Notice>}
      {status !== "running" && training.best_step > 0 && <Comparison adapter={adapter} />}
      <ChartCard
        name="loss"
        title={text.loss}
        hint={text.lossHint(training.best_step)}
        stem={`kith-${name}`}
        version={log.length}
        draw={(look) => call("loss_chart", { adapter: name, ...look })}
        save={(look, path) => call("save_loss_chart", { adapter: name, ...look, path })}
      />
      {sampled && (
        <section className="card">
          <h3>{text.samples}</h3>
          <p className="hint clamp">{text.sampled(sampled.author, sampled.post)}</p>
          <dl className="answers samples">
            <Stat name={text.conditions.held_out} value={sampled.reply} />
            {log
              .toReversed()
              .map(({ step, sample }) => sample !== null && <Stat key={step} name={text.step(step)} value={sample} />)}
          </dl>
        </section>
      )}
    </>
  );
}

function Stat({ name, value }: { name: string; value: string }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}
