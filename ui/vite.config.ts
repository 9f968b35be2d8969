import react from "@vitejs/plugin-react";
import { resolve } from "node:path";
import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  // A reverse proxy may put `kith serve` below a path.
  base: "./",
  plugins: [react()],
  build: {
    outDir: resolve(import.meta.dirname, "dist"),
    emptyOutDir: true,
    rollupOptions: { input: ["index.html", "rate.html"].map((page) => resolve(import.meta.dirname, page)) },
    target: ["safari16", "chrome111", "firefox115"],
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    // The owner's page is one large bundle. The rater's, which phones load, is kept small.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
  },
});
