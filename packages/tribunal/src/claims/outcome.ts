import { didYouMean, type FileSource, ProofmarkError, readText } from "@proofmark/core";
import type { Fabrication } from "../results";

export interface Fault extends Fabrication {
  /** Sure enough for a veto. */
  isCertain: boolean;
}

export type Outcome = Fault | "verified" | "unknown";

/** Past this many files, a claim is left unjudged. */
export const MAX_FILES_READ = 300;

/** A close match makes it a probable typo, which draws no veto. */
export function missing(kind: Fabrication["class"], entity: string, verification: string, closest?: string): Fault {
  return { entity, class: kind, verification, result: "missing", closest_match: closest ?? null, isCertain: !closest };
}

export function closestTo(name: string, candidates: readonly string[]): string | undefined {
  return /`(.*)`/.exec(didYouMean(name, candidates))?.[1];
}

/** Undefined when there are too many files, or one cannot be read: nothing can then be called absent. */
export async function readAll(source: FileSource, paths: readonly string[]): Promise<string[] | undefined> {
  if (paths.length > MAX_FILES_READ) return undefined;
  try {
    const texts: string[] = [];
    for (const path of paths) texts.push((await readText(source, path)) ?? "");
    return texts;
  } catch (error) {
    if (error instanceof ProofmarkError) return undefined;
    throw error;
  }
}
