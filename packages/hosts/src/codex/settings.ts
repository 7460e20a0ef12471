import path from "node:path";
import type { Environment } from "@proofmark/core";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { parse, TomlError } from "smol-toml";
import type { Payload } from "../event";
import { recordOf } from "../payload";
import { type HostSettings, homeOf, MARKER, neverFailing } from "../settings/entry";
import { tooDeepAt } from "../settings/json-text";
import { switchesHooksOff, textOfFile } from "../settings/read";

const codexHome = (env: Environment): string => env.CODEX_HOME ?? path.join(homeOf(env), ".codex");

export const codexSettings: HostSettings = {
  name: "Codex",
  experimental: false,
  program: "codex",
  signs: [".codex"],
  projectFile: ".codex/hooks.json",
  otherFiles: [".codex/config.toml"],
  userFile: (env) => path.join(codexHome(env), "hooks.json"),
  skillsRoot: ".agents/skills",
  allowsComments: false,
  // On Windows it may fall back to cmd, which does not know `;`.
  entry: (command, timeout) => ({
    hooks: [{ type: "command", command: neverFailing(command), commandWindows: command, timeout }],
  }),
  trust(root, file, env) {
    const text = textOfFile(path.join(codexHome(env), "config.toml"));
    const line = brokenLineIn(text);
    if (line) return { trusted: false, fix: `Correct line ${line} of Codex's config.toml, which is not TOML.` };
    const { projects, hooks } = tomlOf(text);
    if (switchesHooksOff(text)) return { trusted: false, fix: "Remove `hooks = false` from Codex's config.toml." };
    if (file.startsWith(root + path.sep) && recordOf(recordOf(projects)[root]).trust_level !== "trusted") {
      return {
        trusted: false,
        fix: "Start Codex here and trust the project, then approve Proofmark's hooks in /hooks.",
      };
    }
    const state = recordOf(recordOf(hooks).state);
    const approved = keysOfOurHooks(file).every(
      (key) => recordOf(state[key]).trusted_hash && recordOf(state[key]).enabled !== false,
    );
    return {
      trusted: approved,
      fix: "Start Codex, and approve Proofmark's hooks in /hooks. Until then it skips them in silence.",
    };
  },
};

/** The names of the MCP servers in the user's own settings. */
export function userServers(env: Environment): string[] {
  return Object.keys(recordOf(tomlOf(textOfFile(path.join(codexHome(env), "config.toml"))).mcp_servers));
}

/** Codex records an approval under the hook's file, event and position. */
function keysOfOurHooks(file: string): string[] {
  const text = textOfFile(file);
  const root = tooDeepAt(text) === undefined ? parseTree(text) : undefined;
  return ((root && findNodeAtLocation(root, ["hooks"]))?.children ?? []).flatMap(({ children: [name, list] = [] }) => {
    const event = String(name?.value)
      .replace(/\B[A-Z]/g, "_$&")
      .toLowerCase();
    return (list?.children ?? []).flatMap((group, at) =>
      (findNodeAtLocation(group, ["hooks"])?.children ?? []).flatMap(({ offset, length }, inGroup) =>
        text.slice(offset, offset + length).includes(MARKER) ? `${file}:${event}:${at}:${inGroup}` : [],
      ),
    );
  });
}

function brokenLineIn(text: string): number | undefined {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    return error instanceof TomlError ? error.line : 1;
  }
}

function tomlOf(text: string): Payload {
  try {
    return parse(text);
  } catch {
    return {};
  }
}
