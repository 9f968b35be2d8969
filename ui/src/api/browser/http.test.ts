import { expect, test } from "vitest";
import { failureOf, isUnauthorized, Unreachable } from "./http";

const REFUSAL = JSON.stringify({ kind: "input", message: "no" });

test("a token counts as wrong only where Kith itself has looked at it", () => {
  expect(isUnauthorized(failureOf(401, REFUSAL, null))).toBe(true);
  expect(isUnauthorized(failureOf(401, REFUSAL, "30"))).toBe(false);
  expect(isUnauthorized(failureOf(401, "<h1>The proxy needs a password</h1>", null))).toBe(false);
});

test.each(["<h1>Bad gateway</h1>", "", "null", '{"error": "upstream"}'])("“%s” is not Kith's answer", (body) => {
  expect(failureOf(502, body, null)).toEqual(new Unreachable(502));
});
