import { posix } from "node:path";
import type { ConfigContext } from "../../reader";
import { type Loaded, quietly, sourceOf } from "../../settings/files";
import { directoryOf, lossesBetween, type Tool } from "../../settings/tool";
import type { Check } from "../model";
import { type Config, configsOf, namedPath, settingsOf } from "../programs/configs";
import { quoted } from "../sources/values";
import type { Slack } from "./leniency";

/** ESLint adds a named file of its older kind to the ones that it finds. */
const ADDS_TO_OTHERS = /eslintrc|\.(?:json|ya?ml)$/;

/** The settings files that a check is told to read. */
export function namedSettings(check: Check): string[] {
  return configsOf(check).flatMap((used) => namedPath(check, used) ?? []);
}

/** What is lost because a check now reads another settings file. */
export async function weakerSettings(before: Check, after: Check, context: ConfigContext): Promise<Slack[]> {
  if (before.tool !== after.tool || before.directory !== after.directory) return [];
  const found: Slack[] = [];
  for (const used of configsOf(after)) {
    if (namedPath(before, used) !== namedPath(after, used))
      found.push(...(await lostSettings(before, after, used, context)));
  }
  return found;
}

async function lostSettings(before: Check, after: Check, used: Config, context: ConfigContext): Promise<Slack[]> {
  const { tool } = used;
  const old = await settingsOf(before, used, "base", quietly(context));
  const now = await settingsOf(after, used, "head", context);
  if (!now || old?.file.path === now.file.path || !standsAlone(tool, now)) return [];
  const { path } = now.file;
  // A file that takes the place of a deleted one is compared with it by the tool's own reader.
  if (old && sourceOf(tool, path) && !(await context.read(old.file.path, "head"))) return [];
  const was = old ? old.value : namedPath(before, used) ? undefined : await defaultsOf(tool, after, context);
  if (was === undefined) return [];

  const directory = directoryOf(path);
  const losses = await lossesBetween(tool, { before: was, after: now.value, directory, context });
  // From another folder, its paths may mean something else. An older file may have been made for another purpose.
  const isInPlace = directory === (old ? directoryOf(old.file.path) : "") && !(await context.read(path, "base"));
  // Other arguments that came or went may be the same settings, in transit.
  const isCertain = isInPlace && `${otherArguments(before, used)}` === `${otherArguments(after, used)}`;
  const switched = `now reads ${quoted(path)}${old ? ` in place of ${quoted(old.file.path)}` : ""}`;
  return losses.map(({ message, blocks }) => ({
    words: posix.basename(path),
    change: `${switched}, and there ${message}`,
    blocks: blocks && isCertain,
  }));
}

function otherArguments({ args }: Check, { option }: Config): string[] {
  return args.filter((arg, index) => !option.test(arg.split("=")[0] ?? "") && !option.test(args[index - 1] ?? ""));
}

/** Whether the file alone says how strict the check is. */
function standsAlone({ name }: Tool, { file }: Loaded): boolean {
  if (name === "ESLint") return !ADDS_TO_OTHERS.test(file.path);
  return name !== "TypeScript" || !/"files"\s*:\s*\[\s*\]/.test(file.text);
}

/** Undefined for a tool that checks nothing without settings, and where some further up may have held. */
async function defaultsOf(tool: Tool, { directory }: Check, context: ConfigContext): Promise<unknown> {
  if (tool.newFile !== "defaults" && !(tool.newFile === "parent-or-defaults" && directory === "")) return undefined;
  const path = posix.join(directory, tool.precedence?.[0] ?? "");
  return tool.sources[0]?.normalize?.({}, { path, side: "base", text: "" }, context);
}
