import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { program } from "../../support/kith";

export interface Server {
  url: string;
  port: number;
  token: string;
  /** As Ctrl-C does. */
  stop: () => Promise<void>;
}

/** Resolves once `kith serve` listens. */
export async function serve(args: string[], env: Record<string, string>): Promise<Server> {
  const child = spawn(program(), ["serve", "--json", ...args], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  async function stop() {
    child.kill("SIGINT");
    await ended;
  }
  for await (const line of createInterface(child.stdout)) {
    const { url, token } = JSON.parse(line) as { url: string; token: string };
    return { url, port: Number(new URL(url).port), token, stop };
  }
  throw new Error("kith serve ended before it listened.");
}
