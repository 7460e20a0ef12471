import path from "node:path";
import { type HostSettings, homeOf, neverFailing } from "../settings/entry";

export const copilotSettings: HostSettings = {
  name: "Copilot CLI",
  experimental: true,
  program: "copilot",
  signs: [".github/copilot-instructions.md"],
  projectFile: ".github/hooks/proofmark.json",
  userFile: (env) => path.join(env.COPILOT_HOME ?? path.join(homeOf(env), ".copilot"), "hooks/proofmark.json"),
  skillsRoot: ".agents/skills",
  header: { version: 1 },
  allowsComments: false,
  entry(command, timeoutSec, event) {
    const named = neverFailing(`${command} ${event}`);
    return { type: "command", bash: named, powershell: named, timeoutSec };
  },
  trust: () => ({ trusted: undefined, fix: "Start Copilot CLI here once, and trust the folder." }),
};
