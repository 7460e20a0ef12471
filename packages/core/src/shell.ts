import { type Command, parse } from "unbash";

/** One program that a script starts. */
export interface ShellCommand {
  /** The program and its arguments, without quotes, and without wrappers such as `sudo` or `env`. */
  words: string[];
  /** Variables that are set for it alone. */
  variables: Record<string, string>;
  /** Files that its output is sent to. */
  writes: string[];
  /** The text of its here-documents and here-strings. */
  input: string;
}

const MAX_NESTING = 5;
const SHELL = /(^|\/)(ba|z|da|k)?sh$/;
/** Each with a pattern for those of its options that take a value. */
const WRAPPERS = new Map<string, RegExp>([
  ["env", /^-[uCS]$/],
  ["sudo", /^-[ugCDhpRT]$/],
  ["nice", /^-n$/],
  ["timeout", /^-[ks]$/],
  ["xargs", /^-[IndPLsEa]$/],
  ...["command", "exec", "nohup", "time", "builtin", "setsid", "stdbuf"].map((name): [string, RegExp] => [name, /^$/]),
]);

/**
 * Every command that a script would run, in the order of the text, also inside substitutions, `sh -c` and `eval`.
 * Quoted text, comments and here-documents are data.
 */
export function shellCommands(script: string, depth = 0): ShellCommand[] {
  const commands: ShellCommand[] = [];
  const visit = (node: unknown): void => {
    if (typeof node !== "object" || node === null) return;
    const { type, parts, script: inner, body } = node as Record<string, unknown>;
    // Some members are computed on first use, and so are not among the values.
    for (const child of new Set([...Object.values(node), parts, inner, body].flat())) visit(child);
    if (type === "Redirected") commands.push({ words: [], variables: {}, ...redirected((node as Command).redirects) });
    if (type !== "Command") return;
    const command = describe(node as Command);
    commands.push(command, ...(depth < MAX_NESTING ? shellCommands(scriptIn(command), depth + 1) : []));
  };
  if (script !== "") visit(parse(script));
  return commands;
}

function describe({ name, prefix, suffix, redirects }: Command): ShellCommand {
  const variables: Record<string, string> = {};
  for (const one of prefix)
    if (one.type === "Assignment") variables[one.name] = one.value.type === "Word" ? one.value.value : "";
  const given = suffix.flatMap((one) => (one.type === "Word" ? one.value : one.type === "Assignment" ? one.text : []));
  const words = name ? [name.value, ...given] : [];
  for (let takesValue = WRAPPERS.get(baseName(words[0])); takesValue; takesValue = WRAPPERS.get(baseName(words[0]))) {
    words.shift();
    while (/^(-|\w+=|[\d.]+[smh]?$)/.test(words[0] ?? "")) {
      const word = words.shift() ?? "";
      const [, key, value = ""] = /^(\w+)=(.*)/s.exec(word) ?? [];
      if (key) variables[key] = value;
      if (takesValue.test(word)) words.shift();
    }
  }
  return { words, variables, ...redirected(redirects) };
}

function redirected(redirects: Command["redirects"]): Pick<ShellCommand, "writes" | "input"> {
  const writes = redirects.flatMap((one) =>
    one.type === "Redirect" && one.operator.includes(">") && !/^(\d|-|\/dev\/null)$/.test(one.target?.value ?? "-")
      ? (one.target?.value ?? [])
      : [],
  );
  const input = redirects.map(
    (one) => (one.type === "HereDoc" ? one.body?.text : one.type === "HereString" ? one.target?.value : "") ?? "",
  );
  return { writes, input: input.join("") };
}

function scriptIn({ words: [program = "", ...rest], input }: ShellCommand): string {
  if (program === "eval") return rest.join(" ");
  if (!SHELL.test(program)) return "";
  const at = rest.findIndex((word) => /^-\w*c\w*$/.test(word));
  return at < 0 ? input : (rest[at + 1] ?? "");
}

function baseName(program = ""): string {
  return program.slice(program.lastIndexOf("/") + 1);
}
