import path from "node:path";
import { type HostSettings, homeOf, neverFailing } from "../settings/entry";

export const cursorSettings: HostSettings = {
  name: "Cursor",
  experimental: true,
  program: "cursor-agent",
  signs: [".cursor"],
  projectFile: ".cursor/hooks.json",
  userFile: (env) => path.join(homeOf(env), ".cursor/hooks.json"),
  skillsRoot: ".agents/skills",
  header: { version: 1 },
  allowsComments: false,
  entry: (command, timeout) => ({ command: neverFailing(command), timeout }),
  trust: () => ({ trusted: undefined, fix: "Trust the workspace in Cursor." }),
};
