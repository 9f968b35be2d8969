import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { catalogue } from "./catalogue";
import { phrases } from "./phrases";
import { fixedParts, translator } from "./translator";

const RUST = resolve(import.meta.dirname, "../../../../src-tauri");
const ENTRIES = [...catalogue.messages, ...phrases];
/** Rust puts the start of these together from smaller pieces. */
const ASSEMBLED = /^a (whole )?(?=number from)/;
const translate = translator(catalogue);

/** With each string as its reader sees it: on one line, and without escapes. */
function rustSources(): string {
  const folders = ["src", ...readdirSync(join(RUST, "crates")).map((crate) => join("crates", crate, "src"))];
  const files = folders.flatMap((folder) =>
    readdirSync(join(RUST, folder), { recursive: true, encoding: "utf8" }).map((file) => join(RUST, folder, file)),
  );
  const sources = files.filter((file) => file.endsWith(".rs")).map((file) => readFileSync(file, "utf8"));
  return sources
    .join("\n")
    .replace(/\\\r?\n\s*/g, "")
    .replaceAll('\\"', '"');
}

test.each([
  ["a panel needs a name", "样本组需要一个名称"],
  [
    'C:\\a b.json, line 3, field core_identity.age: expected a whole number from 0 to 150, found "old"',
    'C:\\a b.json，第 3 行，字段 core_identity.age：应为 0 到 150 之间的整数，实际是 "old"',
  ],
  [
    "a.json, line 1: the profile of Ann has 900 example replies, and Kith takes at most 500",
    "a.json，第 1 行：Ann 的档案有 900 条示例回复，而 Kith 最多接受 500",
  ],
  [
    "run r2 broke off: the endpoint http://a/v1 cannot be reached (connecting timed out). Check that it is running",
    "讨论 r2 中断了：接口 http://a/v1 无法连接（连接超时）。请确认它正在运行",
  ],
  ["9 GB free for the lab, at /lab. Free some space", "/lab 有 9 GB 可供实验室使用。请腾出一些空间"],
  ["a.csv: each line was taken as a post", "a.csv：已把每一行当作一条帖子"],
  ['the group "it is empty" has two targets. Keep one', "“it is empty”这一组有两个目标，请只保留一个"],
  ['the question "$& {1}" has no text', "问题“$& {1}”没有内容"],
  ["cannot read a.csv: something new", "无法读取 a.csv：something new"],
  ["something new: and unknown. Sorry", "something new: and unknown. Sorry"],
  ["cannot read /a: Permission denied (os error 13)", "无法读取 /a：没有权限（系统错误 13）"],
  ["people", "people"],
])("%s", (english, chinese) => {
  expect(translate(english)).toBe(chinese);
});

test("deep nesting ends, and a very long message is left alone", () => {
  expect(translate(`${"left out: a. b; ".repeat(240)}x`)).toMatch(/^已略过/);
  const long = `cannot read ${"a".repeat(5000)}: it is empty`;
  expect(translate(long)).toBe(long);
});

test("each message translates to its own Chinese", () => {
  const wrong = catalogue.messages.filter(([english, chinese]) => {
    const filled = fixedParts(english).reduce((text, words, index) => `${text}#${index}${words}`);
    return translate(filled) !== chinese.replace(/\{\*?(\d)\}/g, "#$1");
  });
  expect(wrong).toEqual([]);
});

test("the English of every entry is still in the Rust sources", () => {
  const sources = rustSources();
  const words = (part: string) => part.replace(ASSEMBLED, "").replace(/^[\s.,:;"()]+|[\s.,:;"()]+$/g, "");
  const stale = ENTRIES.filter(([english]) => !fixedParts(english).every((part) => sources.includes(words(part))));
  expect(stale.map(([english]) => english)).toEqual([]);
}, 30_000);
