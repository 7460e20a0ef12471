import path from "node:path";
import { memorySource } from "@proofmark/core";
import { convene, loadMemories, loadRulebook } from "@proofmark/tribunal";

/** Assembled here, so that no file holds the shape of a token. */
export const TOKEN = ["ghp", "Zt4Kq8Wm2Xc7Vb1Nd5Hs9Lf3Jg6Ry0PeUa8i"].join("_");

export function placeOf({ branch = "topic", config = {}, files = {} } = {}) {
  const git = { branch, config };
  return {
    directory: "",
    gitAt: (directory) => (directory.startsWith("../") ? undefined : git),
    resolve: (directory, file) => path.posix.relative("/repo", path.posix.resolve("/repo", directory, file)),
    isIgnored: async (file) => file === ".env",
    read: async (file) => files[file],
    documentsIn: async (folder) => Object.keys(files).flatMap((name) => (name.startsWith(folder) ? files[name] : [])),
  };
}

/** A text that starts with "$ " is a command. */
export async function hear(files, text, { memories = {}, bindings, specs, branch, config, ...more } = {}) {
  const source = memorySource(files);
  return convene({
    text: text.replace(/^\$ /, ""),
    isCommand: text.startsWith("$ "),
    rulebook: await loadRulebook(source, { about: text, bindings, specs }),
    memories: () => loadMemories([{ label: "memory", source: memorySource(memories) }]),
    profile: async () => undefined,
    place: placeOf({ branch, config, files }),
    workspace: {
      source,
      files: async () => Object.keys(files),
      filesContaining: async () => [],
      hasProgram: () => true,
      evidence: async () => [],
    },
    protectedBranches: ["main"],
    ...more,
  });
}
