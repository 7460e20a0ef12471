import { type FileSource, printable, readText, shorten } from "@proofmark/core";
import { wordsOf } from "@proofmark/registry-discovery";
import { areaOf } from "../expertise/domain";
import { parseProfile } from "../expertise/profile";
import { rewrite } from "../expertise/rewrite";
import type { ExpertiseResult } from "../results";

interface ProfileFile {
  path: string;
  text: string;
}

const PROFILES = ".claude/profiles";
const ACTIVE_SLUG = /^active_slug:[ \t]*["']?([\p{L}\p{N}_][\p{L}\p{N}_.-]{0,100})["']?[ \t]*(?:#.*)?$/mu;
const MAX_READ_LENGTH = 100_000;
const ROOT_CAUSE =
  /\b(?:(?:root cause|the cause|the problem|the culprit) (?:of (?:\w+ ){1,5})?(?:is|was)(?! (?:not|unknown|unclear|still)\b)|is caused by|is the root cause|(?:la causa(?: raiz)?|el problema) es|se debe a)\b/;

const EFFECTS = {
  high: { score: 100, mode: "normal" },
  medium: { score: 90, mode: "normal" },
  low: { score: 70, mode: "warn" },
  blind: { score: 50, mode: "rewrite-blind" },
} as const;

/** Asks more of a draft in an area that its reader cannot audit. It never vetoes. */
export async function judgeExpertise(draft: string, profile: ProfileFile | undefined): Promise<ExpertiseResult> {
  const common = { judge: "expertise-asymmetry", veto: false } as const;
  if (!profile) {
    const reason = "There is no expertise profile.";
    return {
      ...common,
      score: 100,
      reason,
      audit_level: "medium",
      domain_detected: null,
      mode: "normal",
      rewrite_template: null,
    };
  }
  const { areas, defaultLevel } = parseProfile(profile.path, profile.text);
  const text = draft.slice(0, MAX_READ_LENGTH);
  const area = areaOf(text, areas);
  const level = area?.level ?? defaultLevel;
  const domain = area ? printable(shorten(area.domain, 80)) : null;
  const namesCause = level === "blind" && ROOT_CAUSE.test(wordsOf(text).join(" "));
  const mode = namesCause ? "abstention-banner" : EFFECTS[level].mode;
  return {
    ...common,
    score: EFFECTS[level].score,
    reason: domain ? `The profile rates ${domain} as ${level}.` : `No listed area matches; the default is ${level}.`,
    audit_level: level,
    domain_detected: domain,
    mode,
    rewrite_template: rewrite(draft, mode, domain),
  };
}

/** Earlier sources win. The active user may be named in one source and have the profile in another. */
export async function findProfile(sources: readonly FileSource[]): Promise<ProfileFile | undefined> {
  for (const naming of sources) {
    const slug = ACTIVE_SLUG.exec((await readText(naming, `${PROFILES}/active-user.md`)) ?? "")?.[1];
    if (slug === undefined) continue;
    const path = `${PROFILES}/users/${slug}/expertise.md`;
    for (const source of sources) {
      const text = await readText(source, path);
      if (text !== undefined) return { path, text };
    }
  }
  return undefined;
}
