import { createRequire } from "node:module";
import { defineConfig, type Options } from "tsup";

/** Each of these becomes a file of its own, so that a run which does not need it never parses it. */
const LOADED_ON_DEMAND = { "isomorphic-git": "diff-census", re2js: "registry-discovery", "web-tree-sitter": "syntax" };

function resolveFrom(owner: string, name: string): string {
  return createRequire(new URL(`../../packages/${owner}/package.json`, import.meta.url)).resolve(name);
}

const onDemand: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "on-demand",
  setup(build) {
    const filter = new RegExp(`^(${Object.keys(LOADED_ON_DEMAND).join("|")})$`);
    build.onResolve({ filter }, ({ path }) => ({ path: `./${path}.cjs`, external: true }));
  },
};

export default defineConfig({
  entry: {
    main: "src/main.ts",
    ...Object.fromEntries(Object.entries(LOADED_ON_DEMAND).map(([name, owner]) => [name, resolveFrom(owner, name)])),
  },
  // Its paths lead to the packages' sources, so none of them has to be built first.
  tsconfig: "../../tsconfig.json",
  format: "cjs",
  target: "node20",
  noExternal: [/.*/],
  loader: { ".md": "text" },
  shims: true,
  minify: true,
  clean: true,
  silent: true,
  esbuildPlugins: [onDemand],
  esbuildOptions(options) {
    // `require` spares the start-up of Node's ES module loader.
    options.supported = { "dynamic-import": false };
  },
});
