import { Scale, Star } from "lucide-react";
import type { AdapterView } from "../../api/generated";
import { refresh, useCommand } from "../../api/queries";
import { Button } from "../../components/Button";
import { FigureTable } from "../../components/FigureTable";
import { FigureText } from "../../components/FigureText";
import { Notice } from "../../components/Notice";
import { JobProgress } from "../../components/WorkProgress";
import { useLanguage, useText } from "../../i18n";
import { goTo } from "../../state/place";
import { openStudy } from "../rate/store";

const REPLIES = 12;
const WRITERS = ["base", "examples", "adapter"] as const;
const ROWS = [...WRITERS, "over_base", "over_examples"] as const;

export function Comparison({ adapter: { name, comparison, verdict } }: { adapter: AdapterView }) {
  const { train: text } = useText();
  const language = useLanguage();
  const compare = useCommand("compare_adapter", { onSuccess: () => refresh("open_adapter") });
  const study = useCommand("study_adapter", {
    onSuccess: ({ id }) => {
      refresh("list_studies");
      openStudy(id);
      goTo("rate");
    },
  });
  if (!comparison) {
    return (
      <section className="card">
        <header className="row">
          <h3 className="grow">{text.comparison}</h3>
          <Button
            variant="primary"
            icon={Scale}
            disabled={compare.isPending}
            onClick={() => compare.mutate({ adapter: name, replies: REPLIES, language })}
          >
            {text.compare}
          </Button>
        </header>
        <p className="hint">{text.compareText}</p>
        <JobProgress job="comparison" />
      </section>
    );
  }
  const cells = (row: (typeof ROWS)[number]) =>
    comparison.rows.map((figures) => (
      <FigureText key={figures.yardstick} figure={figures[row]} as={row.startsWith("over") ? "difference" : "number"} />
    ));
  return (
    <>
      <Notice tone={verdict.some(({ is_warning }) => is_warning) ? "warning" : "info"}>
        <span className="verdict">{verdict.map(({ text }) => text).join("\n")}</span>
      </Notice>
      <FigureTable
        name="tuning"
        title={text.comparison}
        columns={comparison.rows.map(({ yardstick }) => text.yardsticks[yardstick])}
        rows={ROWS.map((row) => [text.conditions[row], cells(row)])}
      >
        <div className="row">
          <p className="hint grow">{text.method}</p>
          <Button icon={Star} disabled={study.isPending} onClick={() => study.mutate({ adapter: name })}>
            {text.rate}
          </Button>
        </div>
        <details className="train-settings">
          <summary>{text.showReplies}</summary>
          {comparison.replies.map(([item, written], index) => (
            <article key={index} className="compared">
              <p className="hint clamp">{text.sampled(item.author, item.post)}</p>
              <dl className="answers">
                {(["held_out", ...WRITERS] as const).map((writer, place) => (
                  <div key={writer}>
                    <dt>{text.conditions[writer]}</dt>
                    <dd>{[item.reply, ...written][place]}</dd>
                  </div>
                ))}
              </dl>
            </article>
          ))}
        </details>
      </FigureTable>
    </>
  );
}
