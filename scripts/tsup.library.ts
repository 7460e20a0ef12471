import { defineConfig } from "tsup";

/** How every library package is built. Its types come from `declarations.mjs`. */
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  loader: { ".md": "text" },
  clean: true,
  silent: true,
});
