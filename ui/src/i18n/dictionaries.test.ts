import { expect, test } from "vitest";
import { dictionaries } from "./dictionaries";
import { raterPage } from "./raterPage";

const [en, zh] = [
  { ...dictionaries.en, raterPage: raterPage.en },
  { ...dictionaries.zh, raterPage: raterPage.zh },
];
const ARGUMENTS = [35, 45, 55, 65];

/** Every text by its path. A function is called with numbers that can be found again in its result. */
function texts(node: unknown, path = ""): [string, string][] {
  if (typeof node === "string") return [[path, node]];
  if (typeof node === "function") return [[path, (node as (...args: number[]) => string)(...ARGUMENTS)]];
  return Object.entries(node as object).flatMap(([key, child]) => texts(child, `${path}.${key}`));
}

test("both languages have the same entries, and fill in the same arguments", () => {
  const shape = (dictionary: object) =>
    texts(dictionary).map(([path, text]) => [path, ARGUMENTS.map((number) => text.includes(String(number)))]);
  expect(shape(zh)).toEqual(shape(en));
});

test("each language is written in its own script", () => {
  const han = /\p{Script=Han}/u;
  expect(texts(zh).filter(([, text]) => !han.test(text))).toEqual([]);
  expect(texts(en).filter(([, text]) => text === "" || han.test(text))).toEqual([]);
});

test.each([
  [0.2, "about 5 s left"],
  [41, "about 45 s left"],
  [58, "about 1 min left"],
  [610, "about 10 min left"],
  [9000, "about 2.5 h left"],
])("%d seconds read as %s", (seconds, text) => {
  expect(dictionaries.en.timeLeft(seconds)).toBe(text);
});
