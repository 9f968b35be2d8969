import type { BacktestId, MessageTestId, ReactionSource, SurveyId } from "../../api/generated";
import { labStore } from "../../state/labStore";
import type { AudienceChoice } from "./audience";

/** A collection by its name, or else a file by its path. */
export interface Source {
  collection: string;
  path: string;
}

export type WorkKind = "tests" | "surveys" | "backtests";

interface Form extends AudienceChoice {
  kind: WorkKind;
  /** What is open of each kind. Null shows the form, or the newest backtest. */
  test: MessageTestId | null;
  survey: SurveyId | null;
  backtest: BacktestId | null;
  wordings: string[];
  samples: string;
  source: Source;
  ask: boolean;
}

/** Earlier releases kept at most two wordings, under these names. */
function upgrade({ post, rewording, ...kept }: Partial<Form> & { post?: string; rewording?: string | null }) {
  return post === undefined ? kept : { wordings: rewording ? [post, rewording] : [post], ...kept };
}

export const usePredictForm = labStore<Form>(
  "predict",
  {
    kind: "tests",
    test: null,
    survey: null,
    backtest: null,
    wordings: [""],
    samples: "1",
    who: "panel",
    panel: "",
    people: [],
    source: { collection: "", path: "" },
    ask: false,
  },
  upgrade,
);

export function reactionsOf({ collection, path }: Source): ReactionSource | null {
  if (collection) return { kind: "collection", name: collection };
  return path.trim() ? { kind: "file", path: path.trim() } : null;
}

export function nameOf(source: ReactionSource): string {
  return source.kind === "collection" ? source.name : (source.path.split(/[\\/]/).findLast(Boolean) ?? source.path);
}
