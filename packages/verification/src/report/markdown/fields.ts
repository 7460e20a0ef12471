import { type Block, plain } from "../outline";
import { quoted } from "../problem";
import type { Refuse } from "../refuse";
import { isPlaceholder, isUnfilled, spelling } from "../values";

/** A `Label: value` with the lines that continue it, or else text without a known label. */
export interface Entry<Name extends string = string> {
  name: Name | undefined;
  value: string;
  /** The bullets nested under a label. */
  items: string[];
  block: Block;
}

const LABELLED = /^([^:：]{1,60})[:：](?!\/\/)(.*)/s;
const CHECKBOX = /^(?:\[ ?([^\][\s]{0,2}) ?\]|([☑☒✅✔✓])|☐)\ufe0f? ?(.*)/su;

/** `labels` are tried on a label's `spelling`. */
export function entriesIn<Name extends string>(blocks: readonly Block[], labels: Record<Name, RegExp>): Entry<Name>[] {
  const entries: Entry<Name>[] = [];
  for (const block of blocks) {
    const isRow = block.kind === "row" || block.kind === "table-head";
    if (isRow && block.parts.length !== 2) continue;
    for (const [index, text] of (isRow
      ? [block.parts.join(": ").replace(/^([^:]*):: /, "$1: ")]
      : block.parts
    ).entries()) {
      const [, label = "", value = ""] = LABELLED.exec(text) ?? [];
      const name = (Object.keys(labels) as Name[]).find((one) => labels[one].test(spelling(label)));
      const last = entries.at(-1);
      const isNested = last?.name && block.kind !== "heading" && block.depth > depthOf(last.block) && !isRow;
      if (name) entries.push({ name, value: value.trim(), items: [], block });
      else if (last && index > 0 && !CHECKBOX.test(text)) continueWith(last, text);
      else if (isNested && (last.block.kind === "bullet" || last.value === "")) last.items.push(text);
      else entries.push({ name: undefined, value: text, items: [], block });
    }
  }
  return entries;
}

function depthOf({ kind, depth }: Block): number {
  return kind === "heading" ? 0 : depth;
}

function continueWith(entry: Entry, text: string): void {
  if (entry.items.length > 0) entry.items.push(`${entry.items.pop()} ${text}`);
  else entry.value = entry.value === "" ? text : `${entry.value} ${text}`;
}

/** The value and its nested bullets, without those that are unfilled. They keep their `LITERAL` marks. */
export function valuesOf({ value, items }: Entry): string[] {
  return [value, ...items].filter((one) => !isUnfilled(one));
}

export function filled(value: string): string {
  return isUnfilled(value) ? "" : plain(value);
}

export function withoutPlaceholder(value: string): string {
  return isPlaceholder(value) ? "" : plain(value);
}

/** Undefined for a line that is no checkbox. */
export function checkboxIn(text: string): { isTicked: boolean; label: string } | undefined {
  const match = CHECKBOX.exec(text);
  return match ? { isTicked: Boolean(match[1] || match[2]), label: plain(match[3] ?? "") } : undefined;
}

export class Fields<Name extends string> {
  readonly entries: Entry<Name>[];

  constructor(
    blocks: readonly Block[],
    labels: Record<Name, RegExp>,
    private readonly refuse: Refuse,
  ) {
    this.entries = entriesIn(blocks, labels);
  }

  named(name: Name | undefined): Entry<Name>[] {
    return this.entries.filter((entry) => entry.name === name);
  }

  /** All that is written under a label. */
  text(name: Name): string {
    return [...new Set(this.named(name).flatMap(valuesOf).map(plain))].join("; ");
  }

  /** A field with one meaning. `read` gives undefined for a value that it cannot read, and `help` says what it can. */
  one<Value>(name: Name, read: (text: string) => Value | undefined, help: string): Value | undefined {
    let found: Value | undefined;
    for (const entry of this.named(name)) {
      const text = valuesOf(entry).map(plain).join(" ");
      if (text === "") continue;
      const value = read(text) ?? this.refuse(`its ${name} cannot be ${quoted(text)}`, help, entry.block.line);
      if (found !== undefined && JSON.stringify(found) !== JSON.stringify(value)) {
        this.refuse(
          `it gives its ${name} twice, differently`,
          "Remove the line that no longer holds.",
          entry.block.line,
        );
      }
      found = value;
    }
    return found;
  }
}

/** The one choice that a text begins with. A list of choices is none. */
export function choiceIn<Choice extends string>(text: string, choices: readonly Choice[]): Choice | undefined {
  const startOf = (part: string) =>
    choices.find((choice) => new RegExp(`^\\W*${choice.replace(" ", "[ _-]?")}(?:e?d)?\\b`, "i").test(part));
  const [first = "", ...others] = text.split(/[|/]| or /);
  return others.some(startOf) ? undefined : startOf(first);
}
