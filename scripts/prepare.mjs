// Builds the command for an install from git. npm does that through `prepare`. pnpm does it through `prepack`,
// and runs `prepare` after every install here, where it has no work.
import { buildCli, install } from "./workspace.mjs";

if (process.argv.includes("--packing") || !process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  install();
  buildCli();
}
