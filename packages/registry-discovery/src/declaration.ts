import { posix } from "node:path";
import { ProofmarkError, shorten } from "@proofmark/core";
import type { Discovery } from "./discover";
import { bodyStart, type FrontmatterEntry, readFrontmatter } from "./frontmatter";
import { parseRegistry } from "./parse/parse-registry";
import { textAt } from "./read";
import type { Registry } from "./registry";
import { contains, joinPath, type Place, parentOf, resolve } from "./resolve";
import type { Skill } from "./skills";
import { resolveWritten } from "./spelling";

const DECLARING_KEY = /^standards[-_]?registry$/i;
const MENTION = /standards[-_]?registry/i;
const METADATA = /^metadata$/i;
const MAX_FRONTMATTER_LINES = 2000;
const MAX_DECLARATIONS = 20;

/** The registries that one skill declares. */
export async function loadDeclared(skill: Skill): Promise<Omit<Discovery, "rootsSearched">> {
  const loaded: Omit<Discovery, "rootsSearched"> = { registries: [], problems: [], notMeasured: [] };
  const file = await resolve(skill.folder, skill.fileName);
  const read = await textAt(file);
  if ("fault" in read) {
    const what = joinPath(skill.folder.label, skill.fileName);
    loaded.notMeasured.push({ what, reason: `any registry that it declares was not loaded: ${read.fault}` });
  }
  if ("fault" in read || !("source" in file) || !MENTION.test(read.text)) return loaded;

  const refused = (fault: string, help: string) => {
    const message = `${skill.labelOf(file, skill.fileName)}: ${fault}.`;
    return { ...loaded, problems: [new ProofmarkError("REGISTRY_INVALID", message, { help })] };
  };
  if (bodyStart(read.text.split(/\r\n?|\n/, MAX_FRONTMATTER_LINES + 1)) > MAX_FRONTMATTER_LINES)
    return refused(`its frontmatter has more than ${MAX_FRONTMATTER_LINES} lines`, "End it with a line of `---`.");
  const declarations = declarationsIn(read.text);
  if (declarations.length > MAX_DECLARATIONS)
    return refused(`it declares more than ${MAX_DECLARATIONS} registries`, "Merge them, or split the skill.");
  for (const declaration of declarations) {
    try {
      loaded.registries.push(await loadRegistry(skill, file, declaration));
    } catch (error) {
      if (!(error instanceof ProofmarkError)) throw error;
      loaded.problems.push(error);
    }
  }
  return loaded;
}

/** Some hosts allow keys of one's own only under `metadata`, so a declaration counts there too. */
function declarationsIn(text: string): FrontmatterEntry[] {
  return readFrontmatter(text, (key) => DECLARING_KEY.test(key) || METADATA.test(key))
    .flatMap((entry) => (METADATA.test(entry.key) ? nestedIn(entry) : [entry]))
    .filter(({ key }) => DECLARING_KEY.test(key))
    .flatMap((entry) => {
      const values: unknown[] = Array.isArray(entry.value) && entry.value.length > 0 ? entry.value : [entry.value];
      return values.map((value) => ({ ...entry, value }));
    });
}

function nestedIn({ value, line }: FrontmatterEntry): FrontmatterEntry[] {
  if (typeof value !== "string") return Object.entries(value ?? {}).map(([key, value]) => ({ key, value, line }));
  // Not valid YAML. Its first line lost its indentation, which the second line's stands in for.
  const indent = /\n([ \t]+)/.exec(value)?.[1] ?? "";
  const entries = readFrontmatter(`---\n${indent}${value}\n---`, (key) => DECLARING_KEY.test(key));
  return entries.map((entry) => ({ ...entry, line }));
}

async function loadRegistry(skill: Skill, skillFile: Place, { value, line }: FrontmatterEntry): Promise<Registry> {
  const declaredIn = skill.labelOf(skillFile, skill.fileName);
  const written = typeof value === "string" ? value.trim().replaceAll("\\", "/") : "";
  const refusal = (code: string, fault: string): ProofmarkError =>
    new ProofmarkError(code, `${declaredIn}:${line}: ${fault}.`, {
      help: "Keep the registry inside the skill's folder and name it from there, as in `standards-registry: references/rules.yml`, or remove the key.",
    });
  if (written === "") throw refusal("REGISTRY_MISSING", "`standards-registry` names no file");

  const named = `the registry ${shorten(written, 200)}`;
  const relative = posix.normalize(written);
  const { target, otherCase } = await resolveWritten(skill.folder, written);
  // A dotfile manager links each file by itself, so the real folder of SKILL.md is the skill's too.
  const homes = [skill.folder, { source: skillFile.source, path: parentOf(skillFile.path) }];
  const escapes =
    "source" in target
      ? !homes.some((home) => contains(home, target))
      : target.kind === "outside" || relative.startsWith("../");
  if (escapes) throw refusal("REGISTRY_PATH_ESCAPES", `${named} is outside its skill directory`);
  if (target.kind === "missing") {
    const hint = otherCase ? `; ${shorten(otherCase, 200)} does, and letter case counts` : "";
    throw refusal("REGISTRY_MISSING", `${named} does not exist${hint}`);
  }

  const read = await textAt(target);
  if ("fault" in read) throw refusal("REGISTRY_UNREADABLE", `${named} cannot be loaded: ${read.fault}`);
  const path = skill.labelOf("source" in target ? target : skillFile, relative);
  return parseRegistry(read.text, { path, skill: skill.name, declaredIn });
}
