import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

/** Suites that drive other people's tools, which `.ci/install-tools` puts in the folder that TOOLS names. */
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["test/{real,hosts}/*.real.ts"],
    maxConcurrency: 2,
    provide: { tools: process.env.TOOLS ?? "" },
  },
});
