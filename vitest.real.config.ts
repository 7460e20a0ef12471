import { defineConfig } from "vitest/config";
import base from "./vitest.config";

/** Suites that drive other people's tools, which `.ci/install-tools` puts in the folder that TOOLS names. */
export default defineConfig({
  ...base,
  test: { ...base.test, include: ["test/real/*.real.ts"], provide: { tools: process.env.TOOLS ?? "" } },
});
