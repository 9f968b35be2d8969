import { expect, test } from "vitest";
import { nextQuestion, problemOf, questionOf, type QuestionDraft } from "./draft";

const SOUND: QuestionDraft = { id: "q2", type: "scale", text: "Ban cars?", options: "Yes\n\n No \n" };

test("options are the lines that are not empty, and an open question has none", () => {
  expect(questionOf(SOUND).options).toEqual(["Yes", "No"]);
  expect(questionOf({ ...SOUND, type: "open" }).options).toEqual([]);
});

test("a new question takes a free id and the last scale", () => {
  expect(nextQuestion([SOUND])).toEqual({ ...SOUND, id: "q3", text: "" });
});

test.each<[Partial<QuestionDraft>[], string | null]>([
  [[], "noQuestions"],
  [[{}], null],
  [[{ text: " " }], "noText"],
  [[{}, { id: "Q2" }], "badId"],
  [[{ options: "Yes\nyes" }], "badOptions"],
  [[{ type: "open", options: "" }], null],
])("the problem with %j is %s", (changes, problem) => {
  expect(problemOf(changes.map((change) => questionOf({ ...SOUND, ...change })))).toBe(problem);
});
