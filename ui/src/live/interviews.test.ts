import { expect, test } from "vitest";
import { afterEnd } from "./interviews";

const answer = { text: "Because", flags: [], recalled: [], passages: [] };
const earlier = { question: "Who?", answer, done: true };
const open = { question: "Why?", answer, done: false };

test("an answered question is closed, and the box is left alone", () => {
  expect(afterEnd({ exchanges: [open], typed: "And" }, false)).toEqual({
    exchanges: [{ ...open, done: true }],
    typed: "And",
  });
});

test("a question that failed or got no answer goes back into the box", () => {
  expect(afterEnd({ exchanges: [earlier, open], typed: "" }, true)).toEqual({ exchanges: [earlier], typed: "Why?" });
  expect(afterEnd({ exchanges: [{ ...open, answer: null }], typed: "And" }, false)).toEqual({
    exchanges: [],
    typed: "Why?\nAnd",
  });
});
