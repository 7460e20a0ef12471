import path from "node:path";
import type { Environment } from "@proofmark/core";
import { recordOf } from "../payload";
import { type HostSettings, homeOf, neverFailing } from "../settings/entry";
import { jsonOfFile } from "../settings/read";

const inHome = (env: Environment, name: string): string =>
  path.join(env.GEMINI_CLI_HOME ?? homeOf(env), ".gemini", name);

export const geminiSettings: HostSettings = {
  name: "Gemini CLI",
  experimental: false,
  program: "gemini",
  signs: [".gemini", "GEMINI.md"],
  projectFile: ".gemini/settings.json",
  userFile: (env) => inHome(env, "settings.json"),
  skillsRoot: ".agents/skills",
  allowsComments: true,
  // Gemini shows a hook's name in its messages, and counts in milliseconds.
  entry: (command, seconds) => ({
    hooks: [{ name: "proofmark", type: "command", command: neverFailing(command), timeout: seconds * 1000 }],
  }),
  trust(root, _file, env) {
    const { security } = jsonOfFile(inHome(env, "settings.json"));
    const rules = Object.entries(jsonOfFile(inHome(env, "trustedFolders.json")))
      .map(([folder, level]) => ({ folder: level === "TRUST_PARENT" ? path.dirname(folder) : folder, level }))
      .filter(({ folder }) => (root + path.sep).startsWith(path.join(folder, path.sep)))
      .sort((a, b) => b.folder.length - a.folder.length);
    const isWaived =
      env.GEMINI_CLI_TRUST_WORKSPACE === "true" || recordOf(recordOf(security).folderTrust).enabled === false;
    const trusted = isWaived || (rules[0] !== undefined && rules[0].level !== "DO_NOT_TRUST");
    return {
      trusted,
      fix: "Start Gemini CLI at the repository's root, and trust the folder. `--skip-trust` runs without hooks.",
    };
  },
};
