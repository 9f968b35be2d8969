import { expect, test } from "vitest";
import { aPost, aView } from "../../../testing/records";
import {
  BLANK_FORM,
  BLANK_POST,
  editedParts,
  fromPlan,
  leadingWith,
  mistakesIn,
  toFeedPost,
  toOptions,
  upgraded,
  writerAfter,
  type Form,
} from "./form";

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
  expect(toOptions(FORM)).toMatchObject({ posts: [{ text: "Post" }], seed: null, model: null });
  expect(toOptions({ ...FORM, seed: "0", temperature: 0 })).toMatchObject({ seed: 0, sampling: { temperature: 0 } });
});

test("only a feed takes the further posts, and of those only the written ones", () => {
  const morePosts = [{ text: "Two", likes: "7", age: "-1" }, BLANK_POST];
  expect(toOptions({ ...FORM, morePosts }).posts).toHaveLength(1);
  expect(toOptions({ ...FORM, morePosts, mode: "feed" }).posts).toEqual([
    { text: "Post" },
    { text: "Two", likes: 7, age: 0 },
  ]);
});

test("a folder whose readers were all dropped is not opened to everyone", () => {
  const knowledge = [[], ["tom"], ["tom", "noor"]].map((people, index) => ({ folder: String(index), people }));
  expect(toOptions({ ...FORM, knowledge }).knowledge).toEqual([
    { folder: "0", people: [] },
    { folder: "2", people: ["noor"] },
  ]);
});

test("another run like one that searched the web has its queries, and no folder for them", () => {
  const knowledge = ["trams", "vans"].map((query) => ({ folder: "service", query, people: [], documents: [] }));
  const options = toOptions(fromPlan({ ...aView().plan, knowledge }, {}));
  expect(options).toMatchObject({ knowledge: [], web: { queries: ["trams", "vans"], people: [] } });
  expect(toOptions({ ...FORM, web: { queries: " \n", people: [] } }).web).toEqual({ queries: [], people: [] });
  expect(toOptions({ ...FORM, web: { queries: "", people: ["tom"] } }).web).toBeUndefined();
});

test("a template that is the built-in one again is no longer an edit", () => {
  expect(editedParts({ en: { speak: "a", think: "new" } }, { en: { speak: "a", think: "b" } })).toEqual({
    en: { think: "new" },
    zh: {},
  });
});

test("another run like a feed keeps the likes and age of every post", () => {
  const posts = [
    { text: "One", likes: 40, age: 2.5 },
    { text: "Two", likes: 7, age: 0 },
  ];
  const { plan } = aView();
  const form = fromPlan({ ...plan, mode: "feed", posts: posts.map((post, index) => aPost(`p${index + 1}`, post)) }, {});
  expect(toOptions(form).posts).toEqual(posts);
});

test("runs are independent, unless carrying memory was chosen since that became the default", () => {
  expect(toOptions(FORM).memory).toBe("independent");
  const old = { post: "Half written", seed: "7" };
  expect(upgraded({ ...old, memory: "carry" })).toEqual({ ...old, memory: "independent" });
  expect(upgraded({ ...old, memory: "clean" }).memory).toBe("clean");
  expect(upgraded({ ...FORM, memory: "carry" }).memory).toBe("carry");
});

test("an imported post keeps its author through a feed, a correction and another run, but not once replaced", () => {
  const [ann, bo] = ["ann", "bo"].map((author) => ({ collection: "forum", author }));
  const writers = (form: Form) => toOptions(form).posts.map(({ written_by }) => written_by);
  const first = toFeedPost({ text: "Ban the cars.", written_by: ann });
  const form: Form = {
    ...FORM,
    mode: "feed",
    ...leadingWith(first),
    morePosts: [toFeedPost({ text: "No.", written_by: bo })],
  };
  expect(writers(form)).toEqual([ann, bo]);

  const typed = (post: string) => ({ ...form, post, writtenBy: writerAfter(form.post, post, form.writtenBy) });
  expect(writers(typed("Ban the cars!"))).toEqual([ann, bo]);
  expect(writers(typed("Tea beats coffee"))).toEqual([undefined, bo]);

  const again = fromPlan({ ...aView().plan, posts: [aPost("p1", { written_by: ann })] }, {});
  expect(writers(again)).toEqual([ann]);
  expect(writers({ ...form, ...fromPlan(aView().plan, {}) })).toEqual([undefined]);
});
