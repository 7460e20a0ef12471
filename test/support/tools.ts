import fs from "node:fs";
import path from "node:path";
import { inject } from "vitest";
import { cleanEnv } from "./sandbox";

export const TOOLS = inject("tools");
if (!fs.existsSync(path.join(TOOLS, "npm")))
  throw new Error("Run `.ci/install-tools DIR`, and set TOOLS to that folder.");

export const NODE_MODULES = path.join(TOOLS, "npm/node_modules");

cleanEnv.PATH = [cleanEnv.PATH, path.join(TOOLS, "conda/bin"), path.join(NODE_MODULES, ".bin")].join(path.delimiter);
