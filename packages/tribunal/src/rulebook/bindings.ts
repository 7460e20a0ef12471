import { type NotMeasured, shorten } from "@proofmark/core";
import { readStatements } from "@proofmark/registry-discovery";
import * as z from "zod";
import { ACT_KINDS } from "../acts/act";
import { type Ban, FORCES, type Forbidden, type WrittenRule } from "./ban";
import { commandBan } from "./named";
import type { RuleFile, Rules } from "./read";

export const bindingSchema = z
  .strictObject({
    rule: z.string().min(1).describe("Its ID, its place as `FILE:LINE`, or some of its words."),
    act: z.enum(ACT_KINDS).describe("What it forbids."),
    names: z
      .array(z.string().min(1))
      .min(1)
      .optional()
      .describe("The branches, commands, paths or package managers that it is about."),
    enforce: z
      .enum([...FORCES, "off"])
      .default("veto")
      .describe("`off` undoes what was read from its wording."),
  })
  .superRefine(({ act, names, enforce }, context) => {
    if (act === "credential" && enforce !== "veto")
      context.addIssue({
        code: "custom",
        path: ["enforce"],
        input: enforce,
        message: "A rule about credentials cannot be softened",
      });
    if (!names && enforce !== "off" && /^(command|path|package-manager|use)$/.test(act)) {
      context.addIssue({ code: "custom", path: ["act"], input: act, message: "Add `names`, to say which" });
    }
  });
export type Binding = z.output<typeof bindingSchema>;

/** A binding takes the place of what the rule's wording said about the same act. One that cites nothing binds nothing. */
export async function bind(
  found: Rules,
  bindings: readonly Binding[],
  files: readonly RuleFile[],
): Promise<Rules & { notMeasured: NotMeasured[] }> {
  let { rules, bans } = found;
  const notMeasured: NotMeasured[] = [];
  const bound: Ban[] = [];
  let parsed: Promise<WrittenRule[]> | undefined;
  const statements = () => {
    parsed ??= everyStatement(files);
    return parsed;
  };
  for (const binding of bindings) {
    const { act, enforce: force } = binding;
    const isMeant = (rule: WrittenRule) => isNamedBy(binding.rule, rule);
    const rule = rules.find(isMeant) ?? (await statements()).find(isMeant);
    if (!rule) {
      notMeasured.push({
        what: `the binding of "${shorten(binding.rule, 60)}"`,
        reason: "no written rule that was read has that ID, place or wording",
      });
      continue;
    }
    if (!rules.includes(rule)) rules = [...rules, rule];
    bans = bans.filter((ban) => ban.rule !== rule || ban.act !== act);
    if (force !== "off") bound.push(...forbiddenFor(binding).map((one) => ({ ...one, force, rule })));
  }
  return { rules, bans: [...bound, ...bans], notMeasured };
}

function isNamedBy(name: string, { id, file, lines: [from, to], text }: WrittenRule): boolean {
  const [, path, line] = /^(.+):L?(\d+)$/.exec(name) ?? [];
  if (path === file) return from <= Number(line) && Number(line) <= to;
  const plain = (words: string) =>
    words
      .normalize("NFC")
      .toLowerCase()
      .replace(/[`*\s]+/g, " ")
      .trim();
  return plain(id) === plain(name) || plain(text).includes(plain(name));
}

async function everyStatement(files: readonly RuleFile[]): Promise<WrittenRule[]> {
  const read = files.map(async ({ path, text }) =>
    (await readStatements(text)).map(
      ({ line, endLine, text: words }): WrittenRule => ({
        id: `${path.split("/").at(-1)}:L${line}-${endLine}`,
        file: path,
        lines: [line, endLine],
        text: shorten(words, 400),
      }),
    ),
  );
  return (await Promise.all(read)).flat();
}

function forbiddenFor({ act, names }: Binding): Forbidden[] {
  if (act === "command") return (names ?? []).flatMap(commandBan);
  if (act === "path") return [{ act, names, access: ["write", "delete"] }];
  return /push|commit|^merge|^branch/.test(act) ? [{ act, branches: names }] : [{ act, names }];
}
