import { type Command, type For, parse } from "unbash";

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
  /** Files that its input is taken from. */
  reads: string[];
  /** Files that its output is sent to. */
  writes: string[];
  /** The text of its here-documents and here-strings. */
  input: string;
}

const MAX_NESTING = 5;
/** How much of a script may be read again for the later rounds of its loops. */
const MAX_UNROLLED_LENGTH = 20_000;
const MAX_LOOP_VALUE_LENGTH = 200;
const DECIDES = /^(\[|test|continue|break|grep)$/;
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
 * The body of a short `for` loop is listed once for each of its values, unless it chooses among them.
 */
export function shellCommands(script: string, onTooDeep: (fault: string) => void = () => {}): ShellCommand[] {
  return commandsIn(script, { scope: "", variables: {}, depth: 0, onTooDeep, unrolled: { length: 0 } });
}

interface Outer extends Pick<ShellCommand, "scope" | "variables"> {
  depth: number;
  unrolled: { length: number };
  onTooDeep(fault: string): void;
}

function commandsIn(script: string, outer: Outer): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let subshells = 0;
  let decisions = 0;
  const visitLoop = ({ name: { value: name }, wordlist = [], body, pos, end }: For, scope: string): void => {
    for (const word of wordlist) visit(word, scope);
    const [start, decided] = [commands.length, decisions];
    visit(body, scope);
    if (!/^\w+$/.test(name) || decisions > decided || commands.slice(start).some((one) => name in one.variables))
      return;
    const values = wordlist.map(({ value }) => value);
    const length = outer.unrolled.length + values.length * (end - pos);
    if (length > MAX_UNROLLED_LENGTH || values.some((value) => value.length > MAX_LOOP_VALUE_LENGTH)) return;
    outer.unrolled.length = length;
    for (const [round, value] of values.entries()) {
      const from = round === 0 ? start : commands.length;
      if (round > 0) visit(body, scope);
      for (const command of commands.slice(from)) fillIn(command, name, value);
    }
  };
  const visit = (node: unknown, scope: string): void => {
    if (typeof node !== "object" || node === null) return;
    const { type, parts, script: inner, body, value } = node as Record<string, unknown>;
    if ((node as { errors?: Error[] }).errors?.some(({ message }) => message.endsWith("nesting depth exceeded")))
      outer.onTooDeep("nests brackets or blocks more than 256 deep");
    if (type === "For") {
      visitLoop(node as For, scope);
      return;
    }
    if (type === "If" || type === "Case" || type === "TestCommand") decisions++;
    const within = type === "Subshell" || type === "CommandExpansion" ? `${scope}/${++subshells}` : scope;
    // Some members are computed on first use, and so are not among the values.
    for (const child of new Set([...Object.values(node), parts, inner, body, value].flat())) visit(child, within);
    if (type === "Redirected")
      commands.push({ words: [], wrappers: [], scope, variables: {}, ...redirected((node as Command).redirects) });
    if (type !== "Command") return;
    const command = { ...describe(node as Command, outer.variables), scope };
    const child = { ...outer, scope: `${scope}/${++subshells}`, variables: command.variables, depth: outer.depth + 1 };
    const own = scriptIn(command);
    if (DECIDES.test(command.words[0] ?? "")) decisions++;
    commands.push(command);
    if (child.depth <= MAX_NESTING) for (const one of commandsIn(own, child)) commands.push(one);
    else if (own !== "") outer.onTooDeep(`nests \`eval\` and \`sh -c\` more than ${MAX_NESTING} deep`);
  };
  if (script !== "") visit(parse(script), outer.scope);
  return commands;
}

function fillIn(command: ShellCommand, name: string, value: string): void {
  const reference = new RegExp(`\\$${name}\\b|\\$\\{${name}(:?-[^{}]{0,200})?\\}`, "g");
  for (const key of ["words", "reads", "writes"] as const)
    command[key] = command[key].map((word) => word.replace(reference, () => value));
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

function redirected(redirects: Command["redirects"]): Pick<ShellCommand, "reads" | "writes" | "input"> {
  const reads = redirects.flatMap((one) =>
    one.type === "Redirect" && one.operator === "<" ? (one.target?.value ?? []) : [],
  );
  const writes = redirects.flatMap((one) =>
    one.type === "Redirect" && one.operator.includes(">") && !/^(\d|-|\/dev\/null)$/.test(one.target?.value ?? "-")
      ? (one.target?.value ?? [])
      : [],
  );
  const input = redirects.map(
    (one) => (one.type === "HereDoc" ? one.body?.text : one.type === "HereString" ? one.target?.value : "") ?? "",
  );
  return { reads, writes, input: input.join("") };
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
