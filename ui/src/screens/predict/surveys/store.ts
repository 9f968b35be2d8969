import { labStore } from "../../../state/labStore";
import type { AudienceChoice } from "../audience";
import { nextQuestion, type QuestionDraft } from "./draft";

interface Draft extends AudienceChoice {
  name: string;
  questions: QuestionDraft[];
  realAnswers: string;
}

export const useSurveyDraft = labStore<Draft>("survey", {
  name: "",
  who: "panel",
  panel: "",
  people: [],
  questions: [nextQuestion([])],
  realAnswers: "",
});
