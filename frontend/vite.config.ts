import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/** WhiteNoise serves a `.gz` that lies beside a file, but does not compress by itself. */
const precompress: Plugin = {
  name: "precompress",
  writeBundle({ dir = "" }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css)$/.test(file))) {
      const path = join(dir, name);
      writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
    }
  },
};

export default defineConfig({
  plugins: [react(), precompress],
  build: { outDir: "../annotation_app/pages", emptyOutDir: true, assetsInlineLimit: 0 },
  server: {
    // The Host header stays as it is, because Django's CSRF check compares it with the Origin.
    proxy: {
      "/api": { target: process.env.MOVESTEP_API ?? "http://127.0.0.1:8000", changeOrigin: false },
    },
  },
});
