import { expect, test, vi } from "vitest";
import type { Card, Deck, Rating } from "../../api/generated";
import { call } from "../../api/transport";
import { saverOf } from "./saver";

vi.mock("../../api/transport", () => ({ call: vi.fn() }));
vi.stubGlobal("navigator", { webdriver: true });

const OPEN: Rating = { choices: [null], skipped: false, note: "", rewrite: "", saved: 0 };
const deck = { study: "key", rater: "Ada", cards: [{ rating: OPEN }, { rating: OPEN }] as Card[] } as Deck;

test("a mark that failed to save waits for the same rater's next sitting", async () => {
  const mark = { ...OPEN, card: 1, choices: [7], saved: 5 };
  vi.mocked(call).mockRejectedValueOnce(new Error("the disk is full"));
  saverOf("s1", deck).save(mark);

  const { status, flush, withUnsaved } = saverOf("s1", { ...deck });
  await expect.poll(() => status.getState()).toMatchObject({ waiting: 1, error: { message: "the disk is full" } });
  expect(withUnsaved(deck).cards.map(({ rating }) => rating.choices)).toEqual([[null], [7]]);
  expect(saverOf("s1", { ...deck, rater: "Bo" }).status.getState().waiting).toBe(0);

  await flush();
  expect(call).toHaveBeenLastCalledWith("rate", { study: "s1", rater: "Ada", scripted: true, marks: [mark] });
  expect(status.getState()).toEqual({ waiting: 0, error: null });
});
