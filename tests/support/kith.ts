import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";
import { violations } from "./audit";
import { Page, SOON } from "./page";

export const MODEL = "smollm2-135m";
/** For whatever waits on the model, its download included. */
export const PATIENT = { timeout: 840_000 };
/** Inference is most of a turn on so small a model. Tests of its quality take the default instead. */
export const QUICK_NLI = "cross-encoder/nli-deberta-v3-small";

export interface LabOptions {
  defaultInference?: boolean;
  /** The lab starts with some of everything. */
  filled?: boolean;
}

/**
 * Opens Kith on a fresh lab, shared by the tests of one file, which run in order. What each test leaves on the screen
 * is photographed, and must pass the accessibility check.
 */
export function onFreshLab<Front extends Kith>(kith: Front, options: LabOptions): Front {
  beforeAll(async () => {
    await kith.prepare(options);
    await kith.open();
  });
  afterAll(() => kith.dispose());
  afterEach(async ({ task }) => {
    await kith.photograph(task.name);
    expect(await violations(kith)).toEqual([]);
  });
  return kith;
}

export function program(): string {
  const binary = process.env.KITH_BIN;
  if (!binary) throw new Error("Set KITH_BIN to the path of the kith program.");
  return resolve(binary);
}

/** The owner's pages on a lab in a temporary folder, whether the window or a browser shows them. */
export abstract class Kith extends Page {
  protected env: Record<string, string> = {};
  private folder: string | undefined;

  abstract open(): Promise<void>;

  /** Ends the program, starts it again, and shows its page anew. */
  abstract restart(meanwhile?: () => Promise<void>): Promise<void>;

  abstract resize(width: number, height: number): Promise<void>;

  protected abstract close(): Promise<void>;

  /** What is typed into a dialog for it to write `path(file)`. */
  protected abstract destination(file: string): string;

  /** A path in this test file's own temporary folder. */
  path(...parts: string[]): string {
    if (!this.folder) throw new Error("There is no lab yet.");
    return join(this.folder, ...parts);
  }

  async prepare({ defaultInference = false, filled = false }: LabOptions = {}): Promise<void> {
    this.folder = await mkdtemp(join(tmpdir(), "kith-test-"));
    this.env = { KITH_NLI: defaultInference ? "" : QUICK_NLI };
    if (filled) await this.commandLine("restore", resolve("tests/labs/format-1.zip"));
  }

  async dispose(): Promise<void> {
    try {
      await this.close();
    } finally {
      if (this.folder) await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  /** The JSON lines of a command on this lab. */
  async commandLine<Line>(...args: string[]): Promise<Line[]> {
    const { stdout } = await promisify(execFile)(program(), [...args, "--json", ...this.onLab()], {
      env: { ...process.env, ...this.env },
      maxBuffer: Infinity,
    });
    return stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line) as Line] : []));
  }

  protected onLab(): string[] {
    return ["--lab", this.path("lab"), "--model", MODEL];
  }

  goTo(screen: string): Promise<void> {
    return this.click(`nav [data-screen=${screen}]`);
  }

  /** Has the open dialog write a file, and returns its text. `typed` is its name as the user gives it. */
  async saveAs(file: string, typed = file): Promise<string> {
    await this.fill("path", this.destination(typed));
    await this.click("[role=dialog] [type=submit]");
    await expect.poll(() => this.texts("[role=dialog] [name=path], [role=dialog] [role=alert]")).toEqual([]);
    return vi.waitFor(() => readFile(this.path(file), "utf8"), SOON);
  }
}
