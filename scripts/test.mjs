// Installs, builds every package, then runs vitest with the given arguments.
import { spawnSync } from "node:child_process";
import "./build.mjs";
import { root } from "./workspace.mjs";

const vitest = ["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, vitest, { cwd: root, stdio: "inherit" }).status ?? 1;
