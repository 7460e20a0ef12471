import { didYouMean, ProofmarkError, shorten, type YamlDocument } from "@proofmark/core";
import type { RegistryWarning } from "../registry";
import { type Aliases, folded, nameFor } from "./aliases";
import type { Numerals } from "./numerals";

interface Origin {
  path: string;
  document: YamlDocument;
  numerals: Numerals;
  warnings: RegistryWarning[];
  /** How many values have been read, those behind an alias each time. */
  values: number;
}

const MAX_VALUES = 50_000;

/** A value in a registry that knows where it was written, so that every complaint about it has a line. */
export class Field {
  constructor(
    private readonly origin: Origin,
    readonly value: unknown,
    private readonly keys: readonly (string | number)[] = [],
  ) {}

  get key(): string {
    const key = String(this.keys.at(-1) ?? "");
    return /^-?[\d.]+$/.test(key) ? (this.origin.numerals(this.line, key) ?? key) : key.normalize("NFC");
  }

  get line(): number {
    return this.origin.document.lineOf(this.keys);
  }

  get isMap(): boolean {
    return typeof this.value === "object" && this.value !== null && !Array.isArray(this.value);
  }

  refuse(fault: string, help: string): never {
    throw new ProofmarkError("REGISTRY_INVALID", `${this.origin.path}:${this.line}: ${fault}.`, { help });
  }

  warn(message: string, help: string): void {
    this.origin.warnings.push({ path: this.origin.path, line: this.line, message, help });
  }

  /** A list's items or a map's values. */
  children(): Field[] {
    const entries = Array.isArray(this.value) ? [...this.value.entries()] : Object.entries(this.value ?? {});
    this.origin.values += entries.length;
    if (this.origin.values > MAX_VALUES) this.refuse(`the registry holds more than ${MAX_VALUES} values`, "Split it.");
    return entries.map(([key, value]) => new Field(this.origin, value, [...this.keys, key]));
  }

  /** A list's items; a single value counts as a list of one. */
  items(): Field[] {
    return Array.isArray(this.value) ? this.children() : [this];
  }

  /** An accent has two encodings, and editors differ in which they save. */
  text(what: string): string {
    return this.verbatim(what).normalize("NFC");
  }

  verbatim(what: string): string {
    if (typeof this.value === "number") return this.origin.numerals(this.line, String(this.value)) ?? `${this.value}`;
    if (typeof this.value !== "object") return String(this.value);
    return this.refuse(`${what} must be text`, "Put the value in single quotes.");
  }

  oneOf<Name extends string>(what: string, names: readonly Name[], aliases: Aliases<Name>): Name {
    const written = this.text(what);
    return (
      nameFor(written, names, aliases) ??
      this.refuse(
        `"${shorten(written, 60)}" is not a known ${what}`,
        `${didYouMean(written, names)}Use one of: ${names.join(", ")}.`,
      )
    );
  }

  /** A map's known keys that have a value. A key's own name beats an alias, and a near miss earns a warning. */
  fields<Name extends string>(names: readonly Name[], aliases: Aliases<Name>): Partial<Record<Name, Field>> {
    const fields: Partial<Record<Name, Field>> = {};
    const unknown: Field[] = [];
    for (const child of this.children().filter(({ value }) => value !== null)) {
      const name = nameFor(child.key, names, aliases);
      const earlier = name && fields[name];
      if (earlier && folded(earlier.key) === folded(child.key)) {
        child.refuse(
          `\`${child.key}\` repeats the key \`${earlier.key}\` of line ${earlier.line}`,
          "Keep one of them.",
        );
      }
      if (name === undefined) unknown.push(child);
      else if (!fields[name] || folded(child.key) === folded(name)) fields[name] = child;
    }
    const absent = names.filter((name) => !fields[name]);
    for (const child of unknown.filter(({ key }) => key.length > 3)) {
      const suggestion = didYouMean(child.key, absent);
      if (suggestion) child.warn(`the key \`${shorten(child.key, 60)}\` is ignored`, suggestion.trim());
    }
    return fields;
  }
}
