import type { Split } from "../../../api/generated";
import { FigureTable } from "../../../components/FigureTable";
import { FigureText } from "../../../components/FigureText";
import { useText } from "../../../i18n";
import { letterOf } from "./letters";

/** The share of each group that agrees with each wording, and how the later wordings differ from the first. */
export function AgreementTables({ splits, wordings }: { splits: Split[]; wordings: number }) {
  const { messageTest: text, predict } = useText();
  const letters = Array.from({ length: wordings }, (_, place) => letterOf(place));
  return (
    <>
      <FigureTable
        name="splits"
        title={text.agree}
        columns={[predict.count, ...letters.map(text.wording)]}
        rows={splits.map(({ group, agree }) => [
          group || predict.everybody,
          [agree[0]?.n, ...agree.map((figure, place) => <FigureText key={place} figure={figure} as="share" />)],
        ])}
      >
        <p className="hint">{predict.splitHint}</p>
      </FigureTable>
      {wordings > 1 && (
        <FigureTable
          name="differences"
          title={text.differences}
          columns={letters.slice(1).map((letter) => `${letter} − A`)}
          rows={splits.map(({ group, differences }) => [
            group || predict.everybody,
            differences.map((figure, place) => <FigureText key={place} figure={figure} as="points" />),
          ])}
        >
          <p className="hint">{text.differencesHint}</p>
        </FigureTable>
      )}
    </>
  );
}
