// The rating desk as one script and one style sheet, which the program puts into a rater's HTML file.

import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react()],
  define: { "process.env.NODE_ENV": JSON.stringify("production") },
  build: {
    outDir: "dist-offline",
    target: ["safari16", "chrome111", "firefox115"],
    lib: {
      entry: "src/rating/offline.tsx",
      name: "desk",
      formats: ["iife"],
      fileName: () => "desk.js",
      cssFileName: "desk",
    },
    reportCompressedSize: false,
  },
});
