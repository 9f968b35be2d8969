import { expect, test } from "vitest";
import { BLANK_FORM, mistakesIn, toOptions, type Form } from "./form";

const FORM: Form = { ...BLANK_FORM, post: " Post ", people: ["noor"] };

test.each<[Partial<Form>, string[]]>([
  [{}, []],
  [{ post: " \n", people: [] }, ["post", "people"]],
  [{ rounds: "0" }, ["rounds"]],
  [{ rounds: "1.5" }, ["rounds"]],
  [{ seed: "4294967295" }, []],
  [{ seed: "4294967296" }, ["seed"]],
  [{ seed: "-1" }, ["seed"]],
])("the mistakes in %o", (fields, mistakes) => {
  expect(mistakesIn({ ...FORM, ...fields })).toEqual(mistakes);
});

test("what is untouched is left to the lab, and a zero is not untouched", () => {
  expect(toOptions(FORM)).toMatchObject({ post: "Post", sampling: null, seed: null, model: null });
  expect(toOptions({ ...FORM, seed: "0", temperature: 0 })).toMatchObject({ seed: 0, sampling: { temperature: 0 } });
});
