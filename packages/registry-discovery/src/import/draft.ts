import { maskSecrets } from "@proofmark/core";
import { readStatements } from "../guides/statements";
import { directivesIn } from "./directives";
import type { Guide } from "./guides";
import { keyOf } from "./identity";

export interface Draft {
  title: string;
  guide: string;
  line: number;
  /** Undefined for the whole repository. */
  paths?: string[] | undefined;
}

/** The guides' directives, each once: those that a diff can answer, and those about the agent's conduct. */
export async function draftRules(guides: readonly Guide[]): Promise<{ drafts: Draft[]; conduct: Draft[] }> {
  const [drafts, conduct] = [new Map<string, Draft>(), new Map<string, Draft>()];
  for (const { path, text, paths } of guides) {
    for (const directive of directivesIn(await readStatements(text))) {
      const title = maskSecrets(directive.title);
      const [found, key] = [directive.conduct ? conduct : drafts, keyOf(title)];
      const first = found.get(key) ?? { title, guide: path, line: directive.line, paths };
      found.set(key, { ...first, paths: first.paths && union(first.paths, paths) });
    }
  }
  return { drafts: [...drafts.values()], conduct: [...conduct.values()] };
}

export function sourceOf({ guide, line }: Draft): string {
  return `${guide}:${line}`;
}

/** A `!glob` holds only when both sides have it. */
function union(a: readonly string[], b: readonly string[]): string[] | undefined {
  const all = [...new Set([...a, ...b])].filter(
    (glob) => !glob.startsWith("!") || (a.includes(glob) && b.includes(glob)),
  );
  const isEverything = all.includes("**") && !all.some((glob) => glob.startsWith("!"));
  return isEverything || all.length === 0 ? undefined : all;
}
