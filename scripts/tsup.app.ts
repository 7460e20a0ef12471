import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { Options } from "tsup";
import { notices } from "./tsup.notices";

const inRoot = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
const resolveFrom = (owner: string, name: string): string =>
  createRequire(inRoot(`packages/${owner}/package.json`)).resolve(name);

/** Only the CLI asks reviewers, so no other app carries their clients. */
const API_CLIENTS = {
  openai: { name: "openai", source: resolveFrom("hosts", "openai") },
  "@anthropic-ai/sdk": { name: "anthropic", source: resolveFrom("hosts", "@anthropic-ai/sdk") },
};

type Parts = Readonly<Record<string, { name: string; source: string }>>;
type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const HOOK_PARTS: Parts = Object.fromEntries(
  ["lifecycle", "guard/inspect", "rules/enforce", "bench/snapshots", "bench/judging"].map((module) => [
    `./${module}`,
    { name: `hook-${module.split("/").at(-1)}`, source: inRoot(`packages/session/src/${module}.ts`) },
  ]),
);

export const CLI_PARTS: Parts = {
  ...HOOK_PARTS,
  ...Object.fromEntries(
    ["run-check", "run-any"].map((name) => [`./${name}`, { name, source: inRoot(`apps/cli/src/${name}.ts`) }]),
  ),
};

export const RUNNER_PARTS: Parts = Object.fromEntries(
  ["gate-skills", "review-skills"].map((name) => [`./${name}`, { name, source: inRoot(`apps/runner/src/${name}.ts`) }]),
);

/** Each of these becomes a file of its own, so that a run which does not need it never parses it. */
const LOADED_ON_DEMAND: Parts = {
  ...API_CLIENTS,
  "isomorphic-git": { name: "isomorphic-git", source: resolveFrom("diff-census", "isomorphic-git") },
  "markdown-it": { name: "markdown-it", source: resolveFrom("registry-discovery", "markdown-it") },
  "./secretlint": { name: "secretlint", source: inRoot("packages/tribunal/src/acts/secretlint.ts") },
  re2js: { name: "re2js", source: resolveFrom("registry-discovery", "re2js") },
  "web-tree-sitter": { name: "web-tree-sitter", source: resolveFrom("syntax", "web-tree-sitter") },
};

const onDemand = (parts: Parts): Plugin => ({
  name: "on-demand",
  setup(build) {
    const names = Object.keys(parts).map((name) => name.replace(/^\.\//, "\\.\\.?/"));
    build.onResolve({ filter: new RegExp(`^(${names.join("|")})$`) }, ({ path }) => {
      const part = parts[path.replace(/^\.\.\//, "./")];
      return part && { path: `./${part.name}.cjs`, external: true };
    });
  },
});

/** For each default import, esbuild would copy the whole module's properties, which adds up to a tenth of Node's start. */
const sharedBuiltins: Plugin = {
  name: "shared-builtins",
  setup(build) {
    build.onResolve({ filter: /^(node:)?(fs|path|os)$/ }, ({ path, importer, namespace }) => {
      if (namespace === "builtin") return { path, external: true };
      return importer.includes("node_modules") ? undefined : { path, namespace: "builtin", sideEffects: false };
    });
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `const all = require("${path}"); export default all; export const posix = all.posix;`,
    }));
  },
};

/** One other character would make Node decode a whole bundle, and hold it at twice the size. esbuild leaves patterns as they are. */
const asciiOnly: NonNullable<Options["plugins"]>[number] = {
  name: "ascii-only",
  renderChunk: (code) => ({
    code: code.replace(/(\\*)([\u0080-\uffff])/g, (_, slashes: string, char: string) => {
      const paired = slashes.slice(slashes.length % 2);
      return `${paired}\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
    }),
  }),
};

/** How every app is bundled. */
export function appConfig(entry: Record<string, string>, { apiClients = false, ownParts = HOOK_PARTS } = {}): Options {
  const all = { ...LOADED_ON_DEMAND, ...ownParts };
  const parts = Object.entries(all).filter(([module]) => apiClients || !(module in API_CLIENTS));
  return {
    entry: {
      ...entry,
      ...Object.fromEntries(parts.map(([, { name, source }]) => [name, source])),
    },
    // Its paths lead to the packages' sources, so none of them has to be built first.
    tsconfig: inRoot("tsconfig.json"),
    format: "cjs",
    target: "node20",
    noExternal: [/.*/],
    loader: { ".md": "text" },
    shims: true,
    minify: true,
    clean: true,
    silent: true,
    esbuildPlugins: [onDemand(all), sharedBuiltins, notices],
    plugins: [asciiOnly],
    removeNodeProtocol: false,
    esbuildOptions(options) {
      // `require` spares the start-up of Node's ES module loader.
      options.supported = { "dynamic-import": false };
    },
  };
}
