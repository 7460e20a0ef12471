import { beforeIndirectValue, maskSecrets } from "@proofmark/core";
import { namesSecret } from "./secret-names";

export interface Secret {
  value: string;
  /** It is known only by the name that it is given, and could be a test's. */
  isDoubtful: boolean;
}

const NAME =
  "(?:secret|passw(?:or)?d|pwd|(?<=\\w[_.-])pass(?![a-z])|token|(?:api|access|private|secret)[_-]?key|credential|clave|contrase[nñ]a|(?<![a-z])pat)";
const INDIRECT = beforeIndirectValue(`${NAME}\\w{0,20}`);
/** Looser than `INDIRECT`, which is too slow to compile before every tool call. */
const MAY_BE_INDIRECT = `(?:["'\`]|:[-=])(?=[^\\s"'.$]{8})(?=[^\\s"'\\d]{0,40}\\d)(?<=(?:secret|pass|pwd|token|key|credential|clave|contrase|pat(?![a-z]))[^]{1,200})`;
/** Cheap, and true for all that `findSecrets` can find. */
export const MAY_HOLD_SECRET = `(?<![\\w+])(?=[\\w+]{20})(?![\\da-f]{40}\\b)[\\w+]{0,40}\\d|AKIA|xox[a-z]-|glpat-|sk-|PRIVATE KEY|://[^\\s/:@]{1,100}:[^\\s/@]{1,200}@|hooks\\.slack|${NAME}\\w{0,20}["']?\\s{0,3}[:=]{1,2}\\s{0,3}(?:["'][^"'\\s$]{8}|[a-z]{0,30}\\d)|${MAY_BE_INDIRECT}`;

const ASSIGNED = new RegExp(
  `(${INDIRECT}|${NAME}\\w{0,20}["']?\\s{0,3}[:=]{1,2}\\s{0,3}["']?)([\\w+/=!@#%^&*~-]{8,200})(?![\\w(.])`,
  "gi",
);
const PLACEHOLDER =
  /example|sample|dummy|fake|placeholder|change.?me|your|redacted|masked|x{4}|\*{3}|0{8}|1234|abcdef|(?<![a-z])test|[$<{]|%s/i;
/** The passwords of local databases in documentation and compose files. */
const WELL_KNOWN =
  /:\/\/[^:]*:(pass(word|wd)?|secret|postgres|root|admin|guest|user|mysql|dev|local)@|@(localhost|127\.0\.0\.1)\b/i;
const IDENTIFIER = /^[a-z]{2,}(?:\d{0,3}[A-Z][a-z]{2,})+\d{0,3}$/;
const CHAIN_ADDRESS = /^0x[\da-f]{40}$/i;
const SHORTEST_RANDOM = 16;

/** By secretlint's patterns, by the shapes that Proofmark masks, and by a random value under a telling name. */
export async function findSecrets(text: string): Promise<Secret[]> {
  if (!new RegExp(MAY_HOLD_SECRET, "i").test(text)) return [];
  const { knownSecrets } = await import("./secretlint");
  const shaped = (text.match(/[\w.-]{16,}/g) ?? []).filter((word) => maskSecrets(word) !== word);
  const sure = [...(await knownSecrets(text)), ...shaped].filter((value) => !WELL_KNOWN.test(value));
  const assigned = [...text.matchAll(ASSIGNED)]
    .filter(({ 1: lead = "", index }) => namesSecret(startOfName(text, index) + lead))
    .filter(([, lead = "", value = ""]) => /["'`]$/.test(lead) || !IDENTIFIER.test(value))
    .map(([, , value = ""]) => value)
    .filter((value) => /\d/.test(value) && /[a-z]/i.test(value) && !CHAIN_ADDRESS.test(value));
  const secrets = [
    ...sure.map((value) => ({ value, isDoubtful: false })),
    ...assigned.map((value) => ({ value, isDoubtful: !looksRandom(value) })),
  ];
  return secrets.filter(({ value }) => !isPlaceholder(value));
}

/** A match begins at the telling word, which may be the end of a longer name. */
function startOfName(text: string, index: number): string {
  return /[\w-]*$/.exec(text.slice(Math.max(0, index - 60), index))?.[0] ?? "";
}

function isPlaceholder(value: string): boolean {
  // A long key holds any short run of letters by chance, and an address is more than its password.
  return !value.includes("PRIVATE KEY") && PLACEHOLDER.test(/:\/\/[^:]*:([^@]*)@/.exec(value)?.[1] ?? value);
}

function looksRandom(value: string): boolean {
  const switches = value.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0;
  return value.length >= SHORTEST_RANDOM && switches >= 3 && new Set(value).size >= 10;
}

export function withoutSecrets(text: string, secrets: readonly string[]): string {
  return maskSecrets(secrets.reduce((masked, secret) => masked.replaceAll(secret, "[masked]"), text));
}
