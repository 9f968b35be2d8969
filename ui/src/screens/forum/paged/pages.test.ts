import { expect, test } from "vitest";
import type { Turn } from "../../../api/generated";
import { aPost, aRun, aTurn } from "../../../testing/records";
import { latestRound } from "../turnNumbers";
import { ALL_TURNS, hidesTurns, toTurnFilter } from "./filters";
import { messageRead, turnAnswered, withPage } from "./pages";

test("a page adds its turns, and the turns that they answer are known without being listed", () => {
  const first = withPage(undefined, { turns: [aTurn("t4")], answered: [aTurn("t1")], more: true }, 10);
  const second = withPage(first, { turns: [aTurn("t9")], answered: [], more: false }, 12);
  expect(second.turns.map(({ id }) => id)).toEqual(["t4", "t9"]);
  expect([[...second.known.keys()], second.more, second.asOf]).toEqual([["t1", "t4", "t9"], false, 12]);
});

test("an empty page leaves the list as it is, and notes how far the run had got", () => {
  const first = withPage(undefined, { turns: [aTurn("t4")], answered: [], more: true }, 10);
  const second = withPage(first, { turns: [], answered: [], more: false }, 20);
  expect(second.turns).toBe(first.turns);
  expect(second).toMatchObject({ more: false, asOf: 20 });
});

test.each<[Partial<Turn>, string | null, string | undefined]>([
  [{}, null, "First"],
  [{ answers: "p2" }, null, "Mine"],
  [{ parent: "t3" }, "t3", "Theirs"],
  [{ post: "p10007" }, "t7", "Theirs"],
  [{ post: "p10007", answers: "p2" }, null, "Mine"],
  [{ post: "p10009", cue: "own" }, null, undefined],
  [{ cue: "nothing" }, null, undefined],
])("what a turn with %o read", (fields, answered, text) => {
  const [turn, posts] = [aTurn("t9", fields), [aPost("p1", { text: "First" }), aPost("p2", { text: "Mine" })]];
  expect(turnAnswered(turn)).toBe(answered);
  expect(messageRead(turn, aTurn("t3", { reply: "Theirs" }), posts)?.text).toBe(text);
});

test("a round is asked for by the turn before it, and a blank search hides nothing", () => {
  expect(toTurnFilter({ ...ALL_TURNS, fromRound: 3 }, "", 50).after).toBe("t100");
  expect(hidesTurns(toTurnFilter(ALL_TURNS, " ", 50))).toBe(false);
  expect(hidesTurns(toTurnFilter({ ...ALL_TURNS, person: "tom" }, "", 50))).toBe(true);
});

test("the latest round is the one of the last turn", () => {
  expect([0, 2, 3, 6].map((turns_done) => latestRound(aRun({ turns_done })))).toEqual([1, 1, 2, 3]);
});
