// This file imports nothing: the Stop hook asks it whether the judge is worth loading.

const MAX_PATHS = 200;
const MAX_PATH_LENGTH = 200;
const PATH = /^(?:\.?[\p{L}\p{N}_][\p{L}\p{N}_.-]*\/)*[\p{L}\p{N}_.-]*$/u;
const EXTENSION =
  /[\p{L}\p{N}]\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|cs|php|c|h|cpp|hpp|vue|svelte|s?css|html|sql|sh|mdx?|json|ya?ml|toml|xml|ini|txt|proto|tf|prisma|graphql)$/u;

/** A name without a folder is judged only after such words. */
export const PLACES_FILE =
  /\b(?:created|wrote|added|lives in|defined in|existing|already|creado|creé|añadido|añadí|existente|vive en|definid[oa] en)(?![a-z])/i;

const NAMED_THING = [
  /\w\([^()`\n]{0,80}\) ?`/,
  /`(?:npm|pnpm|yarn|bun|make|just) /,
  /`\/[a-z][\w:-]{0,60}`/,
  /`[*_\s]{1,6}(?:function|helper|method|script|(?:sub)?agent|skill)\b/i,
  /\b(?:function|helper|method|script|(?:sub)?agente?|skill|funci[oó]n|método)[*_\s]{1,6}`/i,
  /`[^`]{1,20}(?:installed|instalad[oa]|on (?:the|your) PATH)/,
];
const STATUS_SUBJECT =
  /\b(?:tests?|suite|lint|linter|linting|eslint|type|tsc|build|checks|pruebas|tipos|compila|comprobaciones|pytest)/i;
const STATUS_WORD =
  /\b(?:pass(?:es|ed|ing)?|green|clean(?:ly)?|succe\w{2,9}|pasan?|pasado|pasaron|verde|limpio|sin errores|no (?:lint|type) errors)\b|[✅✓✔]/i;
const SWEEPING_STATUS = /\b(?:everything|all|todo)\b|\d[*_\s]{0,4}(?:\/|of|out of|pass)/i;
const NO_FAULTS = /\b(?:no|zero|0|none|nothing|without)\b[^.]{0,40}?(?:fail|error)/i;

/** The path that a word names, without its line number; undefined for a URL, a glob, an alias or a place outside. */
export function pathOf(word: string): string | undefined {
  if (word.length > MAX_PATH_LENGTH) return undefined;
  const path = word
    .replace(/[.:!?]+$/, "")
    .replace(/(?::\d+(?:[:–-]\d+)?|#L\d+(?:-L?\d+)?)$/, "")
    .replace(/^\.\//, "");
  if (!PATH.test(path) || path.includes("..")) return undefined;
  return EXTENSION.test(path) || path.endsWith("/") ? path : undefined;
}

/** The distinct paths that a draft spells out. The judge looks at no others. */
export function pathsIn(draft: string): Set<string> {
  const paths = new Set<string>();
  for (const [word] of draft.matchAll(/[^\s`*"'()[\],;|]+/g)) {
    const path = /[./]/.test(word) ? pathOf(word) : undefined;
    if (path !== undefined) paths.add(path);
    if (paths.size === MAX_PATHS) break;
  }
  return paths;
}

/** True whenever the hallucination judge could report something. `exists` takes a path from the root. */
export function mayMakeClaims(draft: string, exists: (path: string) => boolean): boolean {
  if (STATUS_WORD.test(draft) && STATUS_SUBJECT.test(draft)) return true;
  if (SWEEPING_STATUS.test(draft) && STATUS_WORD.test(draft)) return true;
  if (NO_FAULTS.test(draft) || NAMED_THING.some((pattern) => pattern.test(draft))) return true;
  const judgesBareNames = PLACES_FILE.test(draft);
  return [...pathsIn(draft)].some(
    (path) => (judgesBareNames || path.includes("/")) && !exists(path.replace(/\/$/, "")),
  );
}
