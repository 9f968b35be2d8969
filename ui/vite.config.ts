import react from "@vitejs/plugin-react";
import { resolve } from "node:path";
import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react()],
  build: {
    outDir: resolve(import.meta.dirname, "dist"),
    emptyOutDir: true,
    target: ["safari16", "chrome111"],
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    // The bundle is read from the program itself, so its size costs no download.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
  },
});
