import { parseArgs } from "node:util";
import { didYouMean, ProofmarkError, shorten } from "@proofmark/core";
import type { Arguments, Command } from "./command";

export function usageError(message: string, help: string): ProofmarkError {
  return new ProofmarkError("USAGE", message, { help });
}

export function findCommand(commands: readonly Command[], argv: readonly string[]): Command | undefined {
  return commands.find(({ name }) => name.split(" ").every((word, at) => argv[at] === word));
}

/** The commands of two words that begin with this one. */
export function familyOf(commands: readonly Command[], word = ""): Command[] {
  return commands.filter(({ name }) => name.startsWith(`${word} `));
}

export function unknownCommand(commands: readonly Command[], [first = "", second = ""]: readonly string[]): Error {
  const family = familyOf(commands, first).map(({ name }) => name);
  const choice = `Write one of: ${family.join(", ")}.`;
  if (family.length > 0 && (second === "" || second.startsWith("-")))
    return usageError(`\`proofmark ${first}\` needs a second word.`, choice);
  const typed = family.length > 0 ? `${first} ${second}` : first;
  const message = `"${shorten(typed, 60)}" is not a command.`;
  if (family.length > 0) return usageError(message, didYouMean(typed, family) + choice);

  const names = commands.map(({ name }) => name);
  const halves = names.filter((name) => name.endsWith(` ${first}`)).map((name) => `\`${name}\``);
  const firstWords = names.map((name) => name.replace(/ .*/, ""));
  const guess = halves.length > 0 ? `Did you mean ${halves.join(" or ")}? ` : didYouMean(first, firstWords);
  const hint = first.startsWith("-") ? "The command comes before its flags. " : guess;
  return usageError(message, `${hint}Run \`proofmark --help\` for the commands.`);
}

export function parseArguments(command: Command, argv: readonly string[]): Arguments {
  const flags = Object.entries(command.flags);
  const aliases = new Map(flags.flatMap(([name, { alias }]) => (alias ? [[alias, name] as const] : [])));
  const options = Object.fromEntries(
    flags.flatMap(([name, { value, short, alias }]) => {
      const option = { type: value ? "string" : "boolean", ...(short && { short }) } as const;
      return [name, alias ?? name].map((spelling) => [spelling, option] as const);
    }),
  );
  const { tokens, positionals } = parseArgs({ args: [...argv], options, strict: false, tokens: true });
  const given = tokens
    .filter((token) => token.kind === "option")
    .map((token) => ({ ...token, name: aliases.get(token.name) ?? token.name }));
  for (const token of given) validate(command, token);
  const extra = command.operand?.includes("...") ? undefined : positionals[command.operand?.split(" ").length ?? 0];
  if (extra !== undefined) {
    throw usageError(`\`proofmark ${command.name}\` does not take "${shorten(extra, 60)}".`, seeHelp(command));
  }
  const all = (flag: string) => given.flatMap(({ name, value }) => (name === flag ? [value ?? ""] : []));
  return { operands: positionals, all, get: (flag) => all(flag).at(-1), has: (flag) => all(flag).length > 0 };
}

/** What can be read of a refused command line. No flag is taken for the value of the one before it. */
export function salvageArguments(argv: readonly string[]): Arguments {
  const words = argv.flatMap((word) => /^(--[^=]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
  const valueAfter = (at: number) => (words[at + 1]?.startsWith("--") ? "" : (words[at + 1] ?? ""));
  const all = (flag: string) => words.flatMap((word, at) => (word === `--${flag}` ? valueAfter(at) : []));
  return { operands: [], all, get: (flag) => all(flag).at(-1), has: (flag) => all(flag).length > 0 };
}

interface GivenFlag {
  name: string;
  rawName: string;
  value: string | undefined;
  inlineValue: boolean | undefined;
}

function validate(command: Command, { name, rawName, value, inlineValue }: GivenFlag): void {
  const flag = Object.hasOwn(command.flags, name) ? command.flags[name] : undefined;
  if (!flag) {
    const known = Object.entries(command.flags).flatMap(([key, { alias }]) => [
      `--${key}`,
      ...(alias ? [`--${alias}`] : []),
    ]);
    const message = `\`proofmark ${command.name}\` has no flag ${shorten(rawName, 60)}.`;
    throw usageError(message, didYouMean(rawName, known) + seeHelp(command));
  }
  if (!flag.value && value !== undefined) throw usageError(`${rawName} takes no value.`, `Write ${rawName} alone.`);
  // An empty value is usually an unset shell variable, and falling back to a default would judge something else.
  if (flag.value && (!value?.trim() || (!inlineValue && value.startsWith("--")))) {
    throw usageError(`${rawName} needs a value.`, `Write ${rawName} ${flag.value}.`);
  }
}

function seeHelp({ name }: Command): string {
  return `Run \`proofmark ${name} --help\` for its flags.`;
}

export function wholeNumber(args: Arguments, flag: string): number | undefined {
  const given = args.get(flag);
  if (given === undefined || /^[1-9]\d{0,8}$/.test(given)) return given === undefined ? undefined : Number(given);
  throw usageError(
    `"${shorten(given, 60)}" is not a number for --${flag}.`,
    `Give --${flag} a whole number from 1 up.`,
  );
}

export function oneOf<Name extends string>(
  given: string | undefined,
  names: readonly Name[],
  what: string,
): Name | undefined {
  const name = names.find((one) => one.toLowerCase() === given?.trim().toLowerCase());
  if (name || given === undefined) return name;
  throw usageError(
    `"${shorten(given, 60)}" is not a ${what}.`,
    `${didYouMean(given, names)}Write one of: ${names.join(", ")}.`,
  );
}
