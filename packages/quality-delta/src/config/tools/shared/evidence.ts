import type { ChangedFile } from "@proofmark/diff-census";
import type { ConfigContext } from "../../reader";
import type { Loss, Rule } from "../../settings/rules";
import type { PathTest } from "./paths";

const MAX_FILES_READ = 300;
const MAX_LINE_LENGTH = 1000;

/** The lines that the change added to, or took from, some of its files. Comments are left out. */
export async function changedLines(
  { change }: ConfigContext,
  which: "added" | "deleted",
  wanted: (file: ChangedFile) => boolean = ({ role, language }) => role === "config" || language === "shell",
): Promise<string[]> {
  const lines: string[] = [];
  for (const file of change.files.filter(wanted).slice(0, MAX_FILES_READ)) {
    for (const { text } of (await change.lines(file))[which]) lines.push(text.slice(0, MAX_LINE_LENGTH));
  }
  return lines.filter((line) => !/^\s*(?:#(?!!?\[)|;|\/\/)/.test(line));
}

/** Drops the losses that a line elsewhere makes up for, as when a setting becomes a flag of the command. */
export function unlessMoved(
  rule: Rule,
  which: "added" | "deleted",
  makesUp: (line: string, loss: Loss, before: unknown) => boolean,
): Rule {
  return async (settings) => {
    const losses = await rule(settings);
    const lines = losses.length > 0 ? await changedLines(settings.context, which) : [];
    return losses.filter((loss) => !lines.some((line) => makesUp(line, loss, settings.before)));
  };
}

/**
 * Whether an existing file passes `holds`, which is given its text after and before the change. Undefined when none
 * was found and not all could be read.
 */
export async function someExisting(
  context: ConfigContext,
  directory: string,
  subject: PathTest,
  holds: (text: string, before: string, path: string) => boolean,
): Promise<boolean | undefined> {
  const paths = await context.existing(directory, subject, MAX_FILES_READ);
  const changed = new Set(context.change.files.map(({ newPath }) => newPath));
  for (const path of paths ?? []) {
    const after = await context.read(path, "head");
    const before = changed.has(path) ? await context.read(path, "base") : after;
    if (holds(after?.text ?? "", before?.text ?? "", path)) return true;
  }
  return paths && paths.length < MAX_FILES_READ ? false : undefined;
}
