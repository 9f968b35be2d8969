import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    root: import.meta.dirname,
    // One window at a time: they would compete for the keyboard focus and for the cores.
    fileParallelism: false,
    // The first test of a fresh machine downloads and quantises the models.
    testTimeout: 900_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
    reporters: "verbose",
  },
});
