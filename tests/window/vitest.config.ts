import { defineConfig } from "vitest/config";
import { settings } from "../support/config";

export default defineConfig({ test: { ...settings, root: import.meta.dirname, setupFiles: "support/setup.ts" } });
