// npm runs this when it installs Proofmark from git. pnpm runs it after every install here, where it has no work.
import { buildCli, install } from "./workspace.mjs";

if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  install();
  buildCli();
}
