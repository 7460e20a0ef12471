import { decodeText, globMatcher, isRecord, ProofmarkError, parseYaml, shorten } from "@proofmark/core";
import type { VerificationConfig } from "@proofmark/verification";
import * as z from "zod";
import { type Fault, faultOf, keysAt, schemasAt } from "./fault";
import { faultsInRoles } from "./roles";
import type { Config } from "./schema";

export interface ConfigFile<Settings = Config> {
  path: string;
  config: Settings;
  lineOf(path: readonly PropertyKey[]): number;
  /** False for a setting that was left to its default. */
  isWritten(path: readonly PropertyKey[]): boolean;
}

const CODE = "POLICY_INVALID";
const UNQUOTED_NEGATION = /[-[,] *!\S/;

/** Globs that are well formed, and would match nothing that their writer meant. */
const SLIPS = [
  { pattern: /^!?\s|\s$/, cause: "starts or ends with a space", help: "Remove the space." },
  { pattern: /\{[^{}]*,\s[^{}]*\}/, cause: "has a space after a comma in braces", help: "Write `{a,b}`." },
  { pattern: /^!?[“”‘’]/, cause: "is in curly quotes", help: 'Write straight ones: ".' },
];
const BACKSLASH = {
  pattern: /\\(?:[\p{L}\p{N}_.]|\*[*.]|$)/u,
  cause: "has a backslash between folders",
  help: "Write forward slashes, on Windows too.",
};

/** Throws at the first fault, naming its line. */
export function parseConfig<Settings>(
  bytes: Uint8Array,
  file: string,
  schema: z.ZodType<Settings>,
  faultsIn: (settings: Settings) => Fault[],
): ConfigFile<Settings> {
  const text = decodeText(bytes);
  if (text === undefined) {
    throw new ProofmarkError(CODE, `${file} is not a text file.`, { help: "Save it as UTF-8." });
  }
  const comment = file.endsWith(".json") ? text.split("\n").findIndex((line) => /^\s*\/[/*]/.test(line)) : -1;
  if (comment >= 0)
    throw new ProofmarkError(CODE, `${file}:${comment + 1}: JSON has no comments.`, { help: "Remove it." });
  const { value, lineOf } = parseYaml(file.endsWith(".json") ? withoutTabs(text) : text, file, CODE);
  const refuse = ({ path, cause, help }: Fault): never => {
    const line = lineOf(path);
    const isTag = cause.endsWith('""') && UNQUOTED_NEGATION.test(text.split("\n")[line - 1] ?? "");
    throw new ProofmarkError(CODE, `${file}:${line}: ${cause}.`, {
      help: isTag ? "Put a value that starts with `!` in quotes: YAML takes it for a tag." : help,
    });
  };
  const parsed = schema.safeParse(withoutEmptyKeys(value ?? {}, schema), { reportInput: true });
  if (!parsed.success) {
    // A misspelt key also makes the real one missing, and the misspelling is the useful half.
    const { issues } = parsed.error;
    const [first = issues[0]] = issues.filter(({ code }) => code === "unrecognized_keys");
    if (first) refuse(faultOf(first, schema));
    throw parsed.error;
  }
  const [fault] = faultsIn(parsed.data);
  if (fault) refuse(fault);
  return { path: file, config: parsed.data, lineOf, isWritten: (path) => valueAt(value, path) != null };
}

/** JSON is YAML, but for indenting with tabs. A JSON string can hold no tab as it is. */
function withoutTabs(json: string): string {
  return json.replaceAll("\t", " ");
}

/** `checks:` with every entry commented out means no checks. Below the top, a plain setting must have its value. */
function withoutEmptyKeys(value: unknown, schema: z.ZodType, path: readonly string[] = []): unknown {
  if (!isRecord(value) || keysAt(schema, path).length === 0) return value;
  const mayBeEmpty = (key: string) =>
    path.length === 0 ||
    schemasAt(schema, [...path, key]).some((inner) => inner instanceof z.ZodObject || inner instanceof z.ZodArray);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      item === null && mayBeEmpty(key) ? undefined : withoutEmptyKeys(item, schema, [...path, key]),
    ]),
  );
}

function valueAt(root: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce<unknown>((value, key) => (value instanceof Object ? Reflect.get(value, key) : undefined), root);
}

export function faultsInPolicy(config: Config): Fault[] {
  const { protectedFiles, checks } = config;
  const ofChecks = checks.flatMap(({ paths = [], junit }, index) => [
    ...badGlobs(paths, ["checks", index, "paths"]),
    ...badGlobs(junit === undefined ? [] : [junit], ["checks", index, "junit"]),
  ]);
  return [
    ...repeatedChecks(config),
    ...badGlobs(protectedFiles, ["protectedFiles"]),
    ...ofChecks,
    ...faultsInRoles(config),
  ];
}

export function faultsInVerification({ design, citation_discipline }: VerificationConfig): Fault[] {
  return [
    ...badGlobs(design.paths, ["design", "paths"], SLIPS),
    ...badGlobs(citation_discipline.paths, ["citation_discipline", "paths"], SLIPS),
  ];
}

function repeatedChecks({ checks }: Config): Fault[] {
  const ids = checks.map(({ id }) => id);
  const index = ids.findIndex((id, at) => ids.indexOf(id) !== at);
  if (index < 0) return [];
  const cause = `two checks have the id "${shorten(ids[index] ?? "", 60)}"`;
  return [{ path: ["checks", index], cause, help: "Give each check an id of its own." }];
}

function badGlobs(globs: readonly string[], at: readonly PropertyKey[], slips = [...SLIPS, BACKSLASH]): Fault[] {
  return globs.flatMap((glob, index) => {
    const path = [...at, index];
    try {
      globMatcher([glob]);
      return slips
        .filter(({ pattern }) => pattern.test(glob))
        .map(({ cause, help }) => ({ path, cause: `the glob "${shorten(glob, 80)}" ${cause}`, help }));
    } catch (error) {
      if (!(error instanceof ProofmarkError)) throw error;
      return [{ path, cause: error.message.replace(/\.$/, ""), help: error.help }];
    }
  });
}
