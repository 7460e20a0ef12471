import { ProofmarkError, parseYaml } from "@proofmark/core";
import type { ExpertiseResult } from "../results";

export type AuditLevel = ExpertiseResult["audit_level"];

export interface Area {
  domain: string;
  level: AuditLevel;
  notes: string;
}

interface Profile {
  areas: Area[];
  defaultLevel: AuditLevel;
}

/** The least auditable first. */
export const LEVELS: readonly AuditLevel[] = ["blind", "low", "medium", "high"];

const CODE = "PROFILE_INVALID";
const MAX_LENGTH = 256 * 1024;
const MAX_BLOCKS = 20;
const HELP = "Give each entry of `areas` a `domain`, and an `audit_level` of blind, low, medium or high.";
const DATA_KEY = /^(?:areas|default_audit_level|audit_level_default) *:/m;
const PLACEHOLDER = /domain: *<|blind *\| *low/;

export function parseProfile(path: string, text: string): Profile {
  const refuse = (line: number, cause: string, help = HELP): never => {
    throw new ProofmarkError(CODE, `Cannot read ${path}:${line}: ${cause}.`, { help });
  };
  if (text.length > MAX_LENGTH) refuse(1, "it is larger than 256 KiB", "Shorten the profile.");
  const blocks = dataBlocks(text);
  if (blocks.length === 0) refuse(1, "it has no YAML block with `areas` or a default level");

  const profile: Profile = { areas: [], defaultLevel: "medium" };
  for (const block of blocks) {
    const { value, lineOf } = parseYaml(block, path, CODE);
    const levelOf = (written: unknown, ...place: PropertyKey[]): AuditLevel =>
      LEVELS.find((level) => level === String(written).toLowerCase()) ??
      refuse(lineOf(place), "the audit level is not known");
    const data = fieldsOf(value);
    for (const key of ["audit_level_default", "default_audit_level"]) {
      if (key in data) profile.defaultLevel = levelOf(data[key], key);
    }
    const areas = data.areas ?? [];
    if (!Array.isArray(areas)) return refuse(lineOf(["areas"]), "`areas` is not a list");
    for (const [at, { domain, audit_level, notes }] of areas.map(fieldsOf).entries()) {
      if (typeof domain !== "string") return refuse(lineOf(["areas", at]), "the area has no domain");
      profile.areas.push({
        domain,
        level: levelOf(audit_level, "areas", at, "audit_level"),
        notes: String(notes ?? ""),
      });
    }
  }
  return profile;
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

/** Frontmatter and fences, but not the template's schema. Each is padded, so that its lines keep their numbers. */
function dataBlocks(text: string): string[] {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const blocks: string[] = [];
  for (let at = 0; at < lines.length && blocks.length < MAX_BLOCKS; at++) {
    const mark = (at === 0 ? /^(?:---|```|~~~)/ : /^(?:```|~~~)/).exec(lines[at] ?? "")?.[0];
    if (!mark) continue;
    const start = ++at;
    while (at < lines.length && !lines[at]?.startsWith(mark)) at++;
    const block = lines.slice(start, at).join("\n");
    if (DATA_KEY.test(block) && !PLACEHOLDER.test(block.replace(/#.*/g, ""))) blocks.push("\n".repeat(start) + block);
  }
  return blocks;
}
