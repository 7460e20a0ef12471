import { ProofmarkError } from "@proofmark/core";
import { type Change, type ChangedFile, pathOf, type Side } from "@proofmark/diff-census";
import { configContext } from "../config/context";
import type { ConfigContext, ConfigFile, ConfigReader, ConfigText, Weakening } from "../config/reader";
import { CONFIG_READERS } from "../config/readers";
import { at, type Observation, type Signal } from "./signal";

/** Configuration in these is a sample, or somebody else's. */
const IGNORED_ROLES = new Set(["fixture", "vendored", "snapshot", "generated"]);

export const configWeakened: Signal = async ({ change, versions }) => {
  const context = configContext(change, versions.notMeasured);
  const candidates = change.files.filter(({ role }) => !IGNORED_ROLES.has(role));
  const observations: Observation[] = [];
  for (const reader of CONFIG_READERS) {
    const files: ConfigFile[] = [];
    for (const file of candidates) {
      const sides = { base: file.status === "copied" ? null : file.oldPath, head: file.newPath };
      const [before, after] = await Promise.all(
        (["base", "head"] as const).map((side) =>
          reader.reads(sides[side] ?? "") ? textOf(change, file, side) : undefined,
        ),
      );
      if (typeof before === "string" || typeof after === "string") {
        context.notMeasured(pathOf(file), typeof after === "string" ? after : String(before));
      } else if (before || after) {
        files.push({ before, after });
        versions.judged.add(file);
      }
    }
    if (files.length === 0) continue;
    for (const weakening of await compare(reader, files, context)) observations.push(observe(weakening));
  }
  return observations;
};

/** A glob may show itself too complex only when it meets a path. */
async function compare(reader: ConfigReader, files: ConfigFile[], context: ConfigContext): Promise<Weakening[]> {
  try {
    return await reader.compare(files, context);
  } catch (error) {
    if (!(error instanceof ProofmarkError) || error.code !== "GLOB_INVALID") throw error;
    for (const { before, after } of files) {
      context.notMeasured((after ?? before)?.path ?? "", `its settings were not compared (${error.message})`);
    }
    return [];
  }
}

/** A string is the reason why the text cannot be had. */
async function textOf(change: Change, file: ChangedFile, side: Side): Promise<ConfigText | string | undefined> {
  const content = await change.read(file, side);
  if (content.status === "unavailable") return content.reason;
  return content.status === "text" ? { path: content.path, side, text: content.text } : undefined;
}

function observe({ file, line, setting, value, message, blocks }: Weakening): Observation {
  return {
    kind: "config-weakened",
    severity: blocks ? "blocking" : "important",
    ...at(file, line),
    subject: setting,
    value,
    message,
    help: "restore it, and fix what the check reports",
  };
}
