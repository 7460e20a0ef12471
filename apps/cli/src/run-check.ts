// A bundle of its own, so that the main job does not pay for loading the other commands.
import { checkCommand } from "./commands/check";
import { type Runner, runnerOf } from "./run";

export const run: Runner = runnerOf([checkCommand]);
