import { type FileRole, ProofmarkError, type SourceComment } from "@proofmark/core";
import {
  compileMarkerTemplate,
  findMarkers,
  lexComments,
  type Marker,
  type MarkerTemplate,
  markerLiterals,
} from "@proofmark/exception-scanner";
import type { Discovery, Registry } from "@proofmark/registry-discovery";
import { readFacts, type SourceText } from "@proofmark/syntax";
import type { Config } from "../policy/schema";

/** How markers are spelled, and what they are held to. */
export interface MarkerRules {
  templates: MarkerTemplate[];
  knownIds: string[];
  today: string;
  maxDays: number;
}

/** A marker in these is an example, or somebody else's. */
const UNAUDITED_ROLES: readonly FileRole[] = ["docs", "vendored", "generated", "fixture", "snapshot", "lockfile"];

export function isAudited(role: FileRole): boolean {
  return !UNAUDITED_ROLES.includes(role);
}

/** Every version of the policy counts, so that one change may add a rule and an exception to it, or drop both. */
export function markerRules(versions: readonly { discovery: Discovery }[], config: Config, today: string): MarkerRules {
  const registries = versions.flatMap(({ discovery }) => discovery.registries);
  const knownIds = [...new Set(registries.flatMap(({ rules }) => rules.map(({ id }) => id)))];
  return { templates: templatesOf(registries).templates, knownIds, today, maxDays: config.maxExceptionDays };
}

export function templatesOf(registries: readonly Registry[]): {
  templates: MarkerTemplate[];
  problems: ProofmarkError[];
} {
  const templates = new Map<string, MarkerTemplate>();
  const problems: ProofmarkError[] = [];
  for (const { path, exceptionMarker, exceptionMarkerLine = 1 } of registries) {
    if (exceptionMarker === undefined) continue;
    try {
      templates.set(exceptionMarker, compileMarkerTemplate(exceptionMarker, `${path}:${exceptionMarkerLine}`));
    } catch (error) {
      if (!(error instanceof ProofmarkError)) throw error;
      problems.push(error);
    }
  }
  return { templates: [...templates.values()], problems };
}

/** A file is parsed only if it mentions a marker. */
export async function markersIn(file: SourceText, { templates, knownIds }: MarkerRules): Promise<Marker[]> {
  if (!mentionsMarker(file.text, templates)) return [];
  return findMarkers({ path: file.path, comments: await commentsIn(file) }, templates, knownIds);
}

export function mentionsMarker(text: string, templates: readonly MarkerTemplate[]): boolean {
  const lowered = text.toLowerCase();
  return markerLiterals(templates).some((literal) => lowered.includes(literal));
}

/** From the grammar where there is one that can read the file, else from the plain text. */
export async function commentsIn(file: SourceText): Promise<readonly SourceComment[]> {
  const facts = await readFacts(file);
  return facts && (facts.errors.length === 0 || facts.comments.length > 0) ? facts.comments : lexComments(file);
}
