import { defineConfig } from "vitest/config";
import { npm } from "./scripts/workspace.mjs";
import base from "./vitest.config.ts";

/** Tests have a home and an environment of their own, so they are told how this machine's npm reaches its registry. */
function npmSettings() {
  const lines = npm(["config", "get", "registry", "cafile", "proxy", "https-proxy", "noproxy"]).stdout.split("\n");
  return lines.filter((line) => /=(?!null$)./.test(line.trim()));
}

/** Suites that drive other people's tools, which `.ci/install-tools` puts in the folder that TOOLS names. */
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["test/{real,hosts}/*.real.ts"],
    maxWorkers: "100%",
    maxConcurrency: 2,
    provide: { tools: process.env.TOOLS ?? "", npmSettings: npmSettings() },
  },
});
