import type { ColumnRole, Contents, Counts, FileReport, ReadOptions } from "../../api/generated";
import { Choice, optionsOf } from "../../components/Choice";
import { Select } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { useText } from "../../i18n";
import { translateMessage } from "../../i18n/errors";
import { shownPath } from "../../lib/paths";
import type { Dictionary } from "../../i18n/dictionaries";
import { VoteWords } from "./VoteWords";

const ROLES: Record<Contents, ColumnRole[]> = {
  texts: ["text", "title", "author", "id", "parent", "context", "time", "likes", "vote"],
  // prettier-ignore
  people: [
    "name", "id", "age", "occupation", "region", "language", "interests", "about", "attribute", "value", "example", "memory",
    "formality", "humor", "argument_style", "conflict_principle", "length", "emoji", "hashtags", "slang", "mood",
  ],
};
/** A Polis table has a column for each of up to thousands of comments. */
const COLUMNS_SHOWN = 120;

export function counted(counts: Counts, { imports: text }: Dictionary): string {
  const kinds = (["people", "texts", "votes"] as const).filter((kind) => counts[kind] > 0);
  return kinds.map((kind) => text.counts[kind](counts[kind])).join(" · ") || text.nothing;
}

interface Props {
  report: FileReport;
  options: ReadOptions;
  onOptions: (options: ReadOptions) => void;
}

export function FileMapping({ report, options, onOptions }: Props) {
  const t = useText();
  const text = t.imports;
  const set = (changes: Partial<ReadOptions>) => onOptions({ ...options, ...changes });
  const unknown = report.vote_words.filter(({ stance }) => stance === null).length;
  // A row with an unknown word counts as one without a vote, until the word has a meaning.
  const omissions = report.omissions.filter(({ reason }) => reason !== "no_vote");
  const isText = report.format === "text";
  // The report is of a sample, and the doubtful dates may all come after it.
  const hasDates = report.has_doubtful_dates || report.columns.some(({ role }) => role === "time");
  return (
    <section className="import-file" aria-label={shownPath(report.file)}>
      <header className="row">
        <h3 className="truncate" title={shownPath(report.file)}>
          {report.file.split(/[\\/]/).at(-1)}
        </h3>
        {report.format !== "unknown" && <span className="chip chip-accent">{text.formats[report.format]}</span>}
        {!report.problem && (
          <span className="hint">{report.is_whole ? counted(report, t) : text.soFar(counted(report, t))}</span>
        )}
      </header>
      <Remarks report={unknown > 0 ? { ...report, problem: text.unknownVotes(unknown), omissions } : report} />
      {report.vote_words.length > 0 && (
        <VoteWords report={report} votes={options.votes} onVotes={(votes) => set({ votes })} />
      )}
      <div className="fields fields-narrow">
        {report.columns.length > 0 && !isText && (
          <Choice
            label={text.contents}
            name="contents"
            value={report.contents}
            options={optionsOf(text.holds)}
            onValue={(contents) => set({ contents, columns: {} })}
          />
        )}
        {report.sheets.length > 1 && (
          <Choice
            label={text.sheet}
            name="sheet"
            value={options.sheet ?? ""}
            options={[["", text.workedOut], ...report.sheets.map((name) => [name, name] as const)]}
            onValue={(sheet) => set({ sheet: sheet || null, columns: {} })}
          />
        )}
        {hasDates && (
          <Choice
            label={text.dates}
            name="dates"
            value={options.dates ?? ""}
            options={[["", t.notSet], ...optionsOf(text.orders)]}
            onValue={(dates) => set({ dates: dates || null })}
          />
        )}
        {isText && (
          <Choice
            label={text.split}
            name="split"
            value={String(options.paragraphs ?? "")}
            options={[
              ["", text.workedOut],
              ["false", text.lines],
              ["true", text.blocks],
            ]}
            onValue={(split) => set({ paragraphs: split ? split === "true" : null })}
          />
        )}
      </div>
      {report.columns.length > 0 && !isText && (
        <table className="mapping">
          <thead>
            <tr>
              {[text.column, text.sample, text.role].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {report.columns.slice(0, COLUMNS_SHOWN).map(({ name, role, sample }) => (
              <tr key={name} data-column={name} data-used={role !== "ignore"}>
                <th scope="row" title={name}>
                  {name}
                </th>
                <td title={sample}>{sample}</td>
                <td>
                  <Select
                    aria-label={`${text.role}: ${name}`}
                    value={role}
                    onValue={(next) =>
                      set({ contents: report.contents, columns: { ...options.columns, [name]: next as ColumnRole } })
                    }
                  >
                    {(["ignore", ...ROLES[report.contents]] as const).map((option) => (
                      <option key={option} value={option}>
                        {text.roles[option]}
                      </option>
                    ))}
                  </Select>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {report.columns.length > COLUMNS_SHOWN && <p className="hint">{text.columnsInAll(report.columns.length)}</p>}
    </section>
  );
}

/** All that stands between a file and its whole import. */
export function Remarks({ report: { problem, warnings, unmapped, omissions, contents } }: { report: FileReport }) {
  const { imports: text } = useText();
  const listed = unmapped.slice(0, 12).join(", ") + (unmapped.length > 12 ? ", …" : "");
  const remarks = [
    ...warnings.map(translateMessage),
    ...(unmapped.length > 0 && !problem ? [text.unmapped[contents](listed)] : []),
    ...omissions.map(({ reason, column, count, line, example }) =>
      [text.omission(count, line), text.reasons[reason], column && `“${column}”`, example && `(${example})`]
        .filter(Boolean)
        .join(" "),
    ),
  ];
  return (
    <>
      {problem && <Notice tone="error">{translateMessage(problem)}</Notice>}
      {remarks.length > 0 && (
        <Notice tone="warning">
          {remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
        </Notice>
      )}
    </>
  );
}
