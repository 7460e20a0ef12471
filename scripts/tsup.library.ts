import { defineConfig } from "tsup";

/** How every library package is built. */
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  loader: { ".md": "text" },
  dts: true,
  clean: true,
  silent: true,
});
