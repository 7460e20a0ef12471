import type { NotMeasured } from "@proofmark/core";
import { joinPath, type Place, resolve } from "../resolve";
import { walk } from "../walk";
import type { ModuleGuide } from "./guide";

export interface Candidate {
  /** The real folder that holds it. */
  folder: Place;
  name: string;
  kind: ModuleGuide["kind"];
  /** Whether its frontmatter says which files it is for. */
  conditional: boolean;
}

type Kind = ModuleGuide["kind"];

const GUIDE_FILES: Readonly<Record<string, Kind>> = {
  "AGENTS.md": "agents",
  "AGENTS.override.md": "agents",
  "CLAUDE.md": "claude",
  "CLAUDE.local.md": "claude",
  ".claude/CLAUDE.md": "claude",
  "GEMINI.md": "gemini",
  ".cursorrules": "cursor",
  ".github/copilot-instructions.md": "copilot",
};

const RULE_FOLDERS: readonly { path: string; kind: Kind; ending: string }[] = [
  { path: ".claude/rules", kind: "claude", ending: ".md" },
  { path: ".cursor/rules", kind: "cursor", ending: ".mdc" },
  { path: ".github/instructions", kind: "copilot", ending: ".instructions.md" },
];

/** The guides that belong to one folder. A folder that has none costs one listing. */
export async function candidatesIn(directory: Place, notMeasured: NotMeasured[]): Promise<Candidate[]> {
  const names = ((await directory.source.list(directory.path)) ?? []).map(({ name }) => name);
  const spelled = (path: string): string[] => {
    const [first = "", ...rest] = path.split("/");
    return names.filter((name) => isSpelling(name, first, directory.path)).map((name) => joinPath(name, ...rest));
  };
  const candidates = Object.entries(GUIDE_FILES).flatMap(([path, kind]) =>
    spelled(path).map((name) => ({ folder: directory, name, kind, conditional: false })),
  );
  for (const { path, kind, ending } of RULE_FOLDERS.filter(({ path }) => spelled(path).length > 0)) {
    const top = await resolve(directory, path);
    if (top.kind === "missing" || top.kind === "file") continue;
    const label = joinPath(directory.path, path);
    if (top.kind !== "directory" || top.source !== directory.source) {
      notMeasured.push({ what: label, reason: "not searched for guides: it is not a folder of this repository" });
      continue;
    }
    const found = await walk(top, label, { wants: (name) => name.toLowerCase().endsWith(ending), staysInSource: true });
    candidates.push(...found.files.map((file) => ({ ...file, kind, conditional: true })));
    notMeasured.push(...found.notMeasured);
  }
  return candidates;
}

/** Hosts on macOS and Windows read `claude.md` too, but below the top such a file is more often a page of docs. */
function isSpelling(name: string, wanted: string, directory: string): boolean {
  return name === wanted || (directory === "" && wanted.endsWith(".md") && name.toLowerCase() === wanted.toLowerCase());
}
