import type { SurveyQuestion } from "../../../api/generated";

/** A question as it is edited: its options are the lines of one text, which an open question keeps and ignores. */
export type QuestionDraft = Omit<SurveyQuestion, "options"> & { options: string };

export function draftOf(question: SurveyQuestion): QuestionDraft {
  return { ...question, options: question.options.map((option) => option.replaceAll("\n", " ")).join("\n") };
}

export function questionOf({ id, type, text, options }: QuestionDraft): SurveyQuestion {
  const lines = type === "open" ? [] : options.split("\n");
  return { id: id.trim(), type, text: text.trim(), options: lines.map((line) => line.trim()).filter(Boolean) };
}

/** It has an id that is free, and the options of the last question, since a survey tends to repeat its scale. */
export function nextQuestion(drafts: QuestionDraft[]): QuestionDraft {
  const taken = new Set(drafts.map(({ id }) => id.trim().toLowerCase()));
  let number = drafts.length + 1;
  while (taken.has(`q${number}`)) number++;
  const last = drafts.at(-1);
  return { id: `q${number}`, type: "scale", text: "", options: last?.type === "scale" ? last.options : "" };
}

/** The first reason why these questions cannot be asked. */
export function problemOf(questions: SurveyQuestion[]) {
  const differ = (texts: string[]) => new Set(texts.map((text) => text.toLowerCase())).size === texts.length;
  const ids = questions.map(({ id }) => id);
  if (questions.length === 0) return "noQuestions";
  if (questions.some(({ text }) => text === "")) return "noText";
  if (ids.includes("") || !differ(ids)) return "badId";
  const closed = questions.filter(({ type }) => type !== "open");
  return closed.every(({ options }) => options.length >= 2 && differ(options)) ? null : "badOptions";
}
