import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import type { Kith } from "./kith";

/** Exports what is open in the format with this label, and returns the file's text. */
export async function exported(kith: Kith, format: string, file: string): Promise<string> {
  await kith.click(".pane-header button", "Export");
  await kith.click("[name=format] option", format);
  await kith.fill("path", kith.path(file));
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => kith.texts("[role=dialog]")).toEqual([]);
  return readFile(kith.path(file), "utf8");
}
