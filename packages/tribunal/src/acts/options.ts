export interface Parsed {
  /** Each short flag of a cluster is listed alone, and a long one without its value. */
  flags: string[];
  values: Map<string, string[]>;
  operands: string[];
}

/** Splits arguments as getopt does, so that an option's value is never taken for a flag. */
export function parseOptions(args: readonly string[], takesValue: RegExp): Parsed {
  const parsed: Parsed = { flags: [], values: new Map(), operands: [] };
  const rest = [...args];
  const add = (flag: string, value?: string): void => {
    parsed.flags.push(flag);
    if (value !== undefined) parsed.values.set(flag, [...(parsed.values.get(flag) ?? []), value]);
  };
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, long, attached] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (word === "--") parsed.operands.push(...rest.splice(0));
    else if (long) add(long, attached ?? (takesValue.test(long) ? rest.shift() : undefined));
    else if (!/^-./.test(word)) parsed.operands.push(word);
    else {
      const letters = [...word.slice(1)];
      const last = letters.findIndex((letter) => takesValue.test(`-${letter}`));
      for (const letter of last < 0 ? letters : letters.slice(0, last)) add(`-${letter}`);
      if (last >= 0) add(`-${letters[last]}`, letters.slice(last + 1).join("") || rest.shift());
    }
  }
  return parsed;
}

/** Git takes any start of a long option that is long enough to be its alone. */
export function hasFlag({ flags }: Parsed, ...names: string[]): boolean {
  const isShortFor = (flag: string, name: string) => flag.length >= 9 && name.startsWith(flag);
  return flags.some((flag) => names.some((name) => flag === name || isShortFor(flag, name)));
}
