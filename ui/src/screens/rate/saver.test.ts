import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Card, Deck, Rating } from "../../api/generated";

const call = vi.hoisted(() => vi.fn());
vi.mock("../../api/transport", () => ({ call }));
vi.stubGlobal("navigator", { webdriver: true, language: "en" });

const OPEN: Rating = { choices: [null], skipped: false, note: "", rewrite: "", saved: 0 };
const RATED = { ...OPEN, choices: [2], saved: 1 };
const MARK = { ...OPEN, card: 1, choices: [7], saved: 5 };
const deck = { study: "key", rater: "Ada", cards: [{ rating: RATED }, { rating: OPEN }] as Card[] } as Deck;
const stored = new Map<string, string>();

/** A window that starts anew, with nothing but its storage. */
function openWindow() {
  vi.clearAllTimers();
  vi.resetModules();
  return import("./saver");
}

beforeEach(() => {
  vi.useFakeTimers();
  call.mockReset().mockRejectedValue(new Error("the disk is full"));
  stored.clear();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
    removeItem: (key: string) => stored.delete(key),
    key: (index: number) => [...stored.keys()][index],
    get length() {
      return stored.size;
    },
  });
});
afterEach(() => vi.useRealTimers());

test("a mark that failed to save outlasts the window, and is sent until the lab has it", async () => {
  (await openWindow()).saverOf("s1", deck).save(MARK);

  const { saverOf, ratersWaiting } = await openWindow();
  expect([ratersWaiting("s1"), ratersWaiting("s2")]).toEqual([["Ada"], []]);
  const { status, withUnsaved } = saverOf("s1", deck);
  await vi.advanceTimersByTimeAsync(0);
  expect(status.getState()).toMatchObject({ waiting: 1, error: { message: "the disk is full" }, isStored: true });
  expect(withUnsaved(deck).cards.map(({ rating }) => rating.choices)).toEqual([[2], [7]]);
  for (const other of [{ rater: "Bo" }, { study: "another lab's" }]) {
    expect(saverOf("s1", { ...deck, ...other }).status.getState().waiting).toBe(0);
  }

  call.mockResolvedValue(1);
  await vi.advanceTimersByTimeAsync(5_000);
  expect(call).toHaveBeenLastCalledWith("rate", { study: "s1", rater: "Ada", scripted: true, marks: [MARK] });
  expect([status.getState(), stored.size]).toMatchObject([{ waiting: 0, error: null }, 0]);
});

test("a mark that is made while an earlier one is being saved goes on waiting", async () => {
  const { save, status } = (await openWindow()).saverOf("s1", deck);
  call.mockResolvedValueOnce(1);
  save(MARK);
  save({ ...MARK, choices: [8], saved: 6 });
  await vi.advanceTimersByTimeAsync(0);
  expect(status.getState().waiting).toBe(1);
  expect([...stored.values()].join()).toContain('"choices":[8]');
});

test("where the storage refuses too, that is known, and a file takes every answer", async () => {
  vi.spyOn(localStorage, "setItem").mockImplementation(() => {
    throw new Error("over quota");
  });
  const { save, status, answersFile } = (await openWindow()).saverOf("s1", deck);
  save(MARK);
  expect(status.getState()).toMatchObject({ waiting: 1, isStored: false });
  expect(JSON.parse(answersFile(deck))).toEqual({
    kith_answers: 1,
    study: "key",
    rater: "Ada",
    scripted: true,
    marks: [{ ...RATED, card: 0 }, MARK],
  });
});
