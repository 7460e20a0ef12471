import type { FileSource, NotMeasured } from "@proofmark/core";
import { GuideBudget, readStatements } from "@proofmark/registry-discovery";
import { PACKAGE_MANAGERS } from "../acts/tools";
import type { Ban } from "./ban";
import { documentsUnder, textOrReport } from "./load";
import { readRules } from "./read";

export interface MemoryFolder {
  /** As it is cited, such as `~/.claude/external-memory/auto`. */
  label: string;
  source: FileSource;
}

export interface Memories {
  bans: Ban[];
  files: string[];
  notMeasured: NotMeasured[];
}

const MAX_FILES = 200;
const IS_MEMORY = /(^|\/)(MEMORY|(feedback|user|project)[_-][^/]*)\.md$/i;
const HAS_TYPE = /^\s*type:\s*["']?(feedback|user|project)\b/im;
const PREFERS =
  /\b(?:prefers?|prefiere|prefiero)\s+(?:using\s+)?`?[\w .+#-]{1,30}?`?\s+(?:over|to|rather than|instead of|a|antes que|en vez de)\s+`?([\w+#-]+(?:\.\w+)?)|\b(?:dislikes?|hates?|does not want|doesn't want|no quiere|odia)\s+`?([\w+#-]+(?:\.\w+)?)`?\s*(?:[.,;]|$)/i;

/** What the user has told an agent to remember, read like rules. Reference notes are facts, and are left out. */
export async function loadMemories(folders: readonly MemoryFolder[]): Promise<Memories> {
  const found: Memories = { bans: [], files: [], notMeasured: [] };
  const budget = new GuideBudget();
  for (const { label, source } of folders) {
    const skipped: NotMeasured[] = [];
    const { documents } = await documentsUnder(source, "", skipped);
    if (documents.length > MAX_FILES)
      found.notMeasured.push({ what: label, reason: `only its first ${MAX_FILES} files are read` });
    for (const name of documents.slice(0, MAX_FILES)) {
      const text = await textOrReport(source, name, budget, skipped);
      if (text === undefined || !(IS_MEMORY.test(name) || HAS_TYPE.test(text.slice(0, 1000)))) continue;
      const path = `${label}/${name}`;
      found.files.push(path);
      found.bans.push(...(await readRules({ path, text })).bans, ...(await preferencesIn(path, text)));
    }
    for (const { what, reason } of skipped) found.notMeasured.push({ what: `${label}/${what}`, reason });
  }
  return found;
}

async function preferencesIn(file: string, markdown: string): Promise<Ban[]> {
  return (await readStatements(markdown)).flatMap(({ text, line, endLine }): Ban[] => {
    const name = PREFERS.exec(text)?.slice(1).find(Boolean)?.toLowerCase();
    if (!name) return [];
    const act = PACKAGE_MANAGERS.flat().includes(name) ? "package-manager" : "use";
    return [{ act, names: [name], force: "veto", rule: { id: file, file, lines: [line, endLine], text } }];
  });
}
