import { type Command, parse } from "unbash";

/** One program that a script starts. */
export interface ShellCommand {
  /** The program and its arguments, without quotes, and without wrappers such as `sudo` or `env`. */
  words: string[];
  /** The wrappers that were taken off. */
  wrappers: string[];
  /** Which shell runs it: "" for the script's own, and a longer path such as "/1/2" for each subshell within. */
  scope: string;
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
  ...["command", "exec", "doas", "nohup", "time", "builtin", "setsid", "stdbuf"].map((name): [string, RegExp] => [
    name,
    /^$/,
  ]),
]);

/**
 * Every command that a script would run, in the order of the text, also inside substitutions, `sh -c` and `eval`.
 * Quoted text, comments and here-documents are data. `onTooDeep` is told of a part that is left out, and why.
 */
export function shellCommands(script: string, onTooDeep: (fault: string) => void = () => {}): ShellCommand[] {
  return commandsIn(script, { scope: "", variables: {}, depth: 0, onTooDeep });
}

interface Outer extends Pick<ShellCommand, "scope" | "variables"> {
  depth: number;
  onTooDeep(fault: string): void;
}

function commandsIn(script: string, outer: Outer): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let subshells = 0;
  const visit = (node: unknown, scope: string): void => {
    if (typeof node !== "object" || node === null) return;
    const { type, parts, script: inner, body, value } = node as Record<string, unknown>;
    if ((node as { errors?: Error[] }).errors?.some(({ message }) => message.endsWith("nesting depth exceeded")))
      outer.onTooDeep("nests brackets or blocks more than 256 deep");
    const within = type === "Subshell" || type === "CommandExpansion" ? `${scope}/${++subshells}` : scope;
    // Some members are computed on first use, and so are not among the values.
    for (const child of new Set([...Object.values(node), parts, inner, body, value].flat())) visit(child, within);
    if (type === "Redirected")
      commands.push({ words: [], wrappers: [], scope, variables: {}, ...redirected((node as Command).redirects) });
    if (type !== "Command") return;
    const command = { ...describe(node as Command, outer.variables), scope };
    const child = { ...outer, scope: `${scope}/${++subshells}`, variables: command.variables, depth: outer.depth + 1 };
    const own = scriptIn(command);
    commands.push(command);
    if (child.depth <= MAX_NESTING) for (const one of commandsIn(own, child)) commands.push(one);
    else if (own !== "") outer.onTooDeep(`nests \`eval\` and \`sh -c\` more than ${MAX_NESTING} deep`);
  };
  if (script !== "") visit(parse(script), outer.scope);
  return commands;
}

function describe(
  { name, prefix, suffix, redirects }: Command,
  inherited: Record<string, string>,
): Omit<ShellCommand, "scope"> {
  const variables = { ...inherited };
  const wrappers: string[] = [];
  for (const one of prefix)
    if (one.type === "Assignment") variables[one.name] = one.value.type === "Word" ? one.value.value : "";
  const given = suffix.flatMap((one) => (one.type === "Word" ? one.value : one.type === "Assignment" ? one.text : []));
  const words = name ? [name.value, ...given] : [];
  for (let takesValue = WRAPPERS.get(baseName(words[0])); takesValue; takesValue = WRAPPERS.get(baseName(words[0]))) {
    // `command -v x` only looks x up.
    if (words[0] === "command" && /^-[vV]$/.test(words[1] ?? "")) break;
    wrappers.push(baseName(words.shift()));
    while (/^(-|\w+=|[\d.]+[smh]?$)/.test(words[0] ?? "")) {
      const word = words.shift() ?? "";
      const [, key, value = ""] = /^(\w+)=(.*)/s.exec(word) ?? [];
      if (key) variables[key] = value;
      if (takesValue.test(word)) words.shift();
    }
  }
  return { words, wrappers, variables, ...redirected(redirects) };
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
