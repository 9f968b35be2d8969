import { availableParallelism } from "node:os";
import type { ViteUserConfig } from "vitest/config";

export const settings: ViteUserConfig["test"] = {
  // Each file has one core.
  maxWorkers: Math.min(availableParallelism(), 4),
  env: { KITH_THREADS: process.env.KITH_THREADS ?? "1" },
  // The first test of a fresh machine downloads and quantises the models.
  testTimeout: 900_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000, interval: 100 } },
  reporters: "verbose",
};
