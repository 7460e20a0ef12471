import fs from "node:fs";
import path from "node:path";
import { inject } from "vitest";
import { cleanEnv } from "./sandbox";

export const TOOLS = inject("tools");
if (!fs.existsSync(path.join(TOOLS, "npm")))
  throw new Error("Run `.ci/install-tools DIR`, and set TOOLS to that folder.");

export const NODE_MODULES = path.join(TOOLS, "npm/node_modules");

cleanEnv.PATH = [cleanEnv.PATH, path.join(TOOLS, "conda/bin"), path.join(NODE_MODULES, ".bin")].join(path.delimiter);

const LINTERS = path.join(TOOLS, "linters");

/** Apart from the rest, since it brings a Go and a Java of its own. conda's ktlint needs both variables. */
export const lintersEnv = {
  ...cleanEnv,
  PATH: [path.join(LINTERS, "bin"), cleanEnv.PATH].join(path.delimiter),
  CONDA_PREFIX: LINTERS,
  JAVA_HOME: path.join(LINTERS, "lib/jvm"),
};
