import { decodeText, didYouMean, globMatcher, ProofmarkError, parseYaml, shorten } from "@proofmark/core";
import type { VerificationConfig } from "@proofmark/verification";
import * as z from "zod";
import { faultsInRoles } from "./roles";
import type { Config } from "./schema";

export interface ConfigFile<Settings = Config> {
  path: string;
  config: Settings;
  lineOf(path: readonly PropertyKey[]): number;
}

export interface Fault {
  path: readonly PropertyKey[];
  cause: string;
  help: string;
}

const CODE = "POLICY_INVALID";

const EXPECTED: Readonly<Record<string, string>> = {
  array: "a list, such as [a, b]",
  boolean: "true or false",
  int: "a whole number",
  number: "a whole number",
  object: "a map of `key: value` pairs",
  string: "text in quotes",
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
    throw new ProofmarkError(CODE, `${file}:${lineOf(path)}: ${cause}.`, { help });
  };
  const parsed = schema.safeParse(withoutEmptyKeys(value ?? {}), { reportInput: true });
  if (!parsed.success) {
    // A misspelt key also makes the real one missing, and the misspelling is the useful half.
    const { issues } = parsed.error;
    const [first = issues[0]] = issues.filter(({ code }) => code === "unrecognized_keys");
    if (first) refuse(faultOf(first, schema));
    throw parsed.error;
  }
  const [fault] = faultsIn(parsed.data);
  return fault ? refuse(fault) : { path: file, config: parsed.data, lineOf };
}

/** JSON is YAML, but for indenting with tabs. A JSON string can hold no tab as it is. */
function withoutTabs(json: string): string {
  return json.replaceAll("\t", " ");
}

/** `checks:` with every entry commented out means no checks. */
function withoutEmptyKeys(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, item ?? undefined]));
}

function faultOf(issue: z.core.$ZodIssue, schema: z.ZodType): Fault {
  const { path } = issue;
  const name = path.length === 0 ? "the file" : `\`${path.join(".").replace(/\.(\d+)/g, "[$1]")}\``;
  const given = shorten(JSON.stringify(issue.input) ?? "", 60);
  if (issue.code === "unrecognized_keys") return unknownKey(path, issue.keys[0] ?? "", keysAt(schema, path));
  if (issue.code === "custom" && (path[0] === "review" || path[1] === "model"))
    return { path, cause: `${name} is missing or wrong`, help: `${issue.message}.` };
  if (issue.input === undefined) return { path, cause: `${name} is missing`, help: "Add it." };
  if (issue.code === "invalid_type") {
    const expected = EXPECTED[issue.expected] ?? issue.expected;
    return { path, cause: `${name} cannot be ${given}`, help: `Write ${expected}.` };
  }
  if (issue.code === "invalid_value") {
    const values = issue.values.map(String);
    const hint = issue.input === "off" && path[0] === "signals" ? "This signal cannot be switched off. " : undefined;
    const help = `${hint ?? didYouMean(String(issue.input), values)}Write one of: ${values.join(", ")}.`;
    return { path, cause: `${name} cannot be ${given}`, help };
  }
  return { path, cause: `${name} cannot be ${given}`, help: `${issue.message}.` };
}

function keysAt(schema: z.core.$ZodType, path: readonly PropertyKey[]): string[] {
  if (schema instanceof z.ZodPipe) return keysAt(schema.in, path);
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault || schema instanceof z.ZodOptional)
    return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  return path.length === 0 ? Object.keys(schema.shape) : keysAt(schema.shape[String(path[0])], path.slice(1));
}

function unknownKey(parent: readonly PropertyKey[], key: string, known: readonly string[]): Fault {
  return {
    path: [...parent, key],
    cause: `unknown ${parent[0] === "signals" ? "signal" : "key"} "${shorten(key, 60)}"`,
    help: `${didYouMean(key, known)}Known here: ${known.join(", ")}.`,
  };
}

export function faultsInPolicy(config: Config): Fault[] {
  const { protectedFiles, checks } = config;
  const ofChecks = checks.flatMap(({ paths = [], junit = [] }, index) =>
    badGlobs(paths.concat(junit), ["checks", index]),
  );
  return [
    ...repeatedChecks(config),
    ...badGlobs(protectedFiles, ["protectedFiles"]),
    ...ofChecks,
    ...faultsInRoles(config),
  ];
}

export function faultsInVerification({ design, citation_discipline }: VerificationConfig): Fault[] {
  return [
    ...badGlobs(design.paths, ["design", "paths"]),
    ...badGlobs(citation_discipline.paths, ["citation_discipline", "paths"]),
  ];
}

function repeatedChecks({ checks }: Config): Fault[] {
  const ids = checks.map(({ id }) => id);
  const index = ids.findIndex((id, at) => ids.indexOf(id) !== at);
  if (index < 0) return [];
  const cause = `two checks have the id "${shorten(ids[index] ?? "", 60)}"`;
  return [{ path: ["checks", index], cause, help: "Give each check an id of its own." }];
}

function badGlobs(globs: readonly string[], at: readonly PropertyKey[]): Fault[] {
  return globs.flatMap((glob, index) => {
    const path = [...at, index];
    try {
      globMatcher([glob]);
      return [];
    } catch (error) {
      if (!(error instanceof ProofmarkError)) throw error;
      return [{ path, cause: error.message.replace(/\.$/, ""), help: error.help }];
    }
  });
}
