import { acceptCommand } from "./commands/accept";
import { auditCommands } from "./commands/audit";
import { beginCommand, clearCommand } from "./commands/baseline";
import { checkCommand } from "./commands/check";
import { citationsCommand } from "./commands/citations";
import { exceptionsCommand } from "./commands/exceptions";
import { explainCommand } from "./commands/explain";
import { handoffCommand } from "./commands/handoff";
import { judgeCommand } from "./commands/judge";
import { manifestCommand } from "./commands/manifest";
import { replayCommand } from "./commands/replay";
import { reviewCommands } from "./commands/review";
import { rulesImportCommand, rulesLintCommand, rulesListCommand } from "./commands/rules";
import { doctorCommand, initCommand, uninstallCommand } from "./commands/setup";
import { verifyCommands } from "./commands/verify";
import { verifyDeltaCommand } from "./commands/verify-delta";
import { verifyStatusCommand } from "./commands/verify-status";
import { type Runner, runnerOf } from "./run";

const COMMANDS = [
  checkCommand,
  replayCommand,
  beginCommand,
  clearCommand,
  acceptCommand,
  handoffCommand,
  initCommand,
  doctorCommand,
  uninstallCommand,
  manifestCommand,
  ...reviewCommands,
  judgeCommand,
  verifyStatusCommand,
  ...verifyCommands,
  verifyDeltaCommand,
  citationsCommand,
  ...auditCommands,
  exceptionsCommand,
  rulesListCommand,
  rulesLintCommand,
  rulesImportCommand,
  explainCommand,
];

export const run: Runner = runnerOf(COMMANDS);
