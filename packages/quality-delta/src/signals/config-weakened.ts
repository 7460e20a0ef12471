import { ProofmarkError } from "@proofmark/core";
import { type Change, type ChangedFile, pathOf, type Side } from "@proofmark/diff-census";
import { configContext } from "../config/context";
import { undiscoveredTests } from "../config/discovery";
import type { ConfigContext, ConfigFile, ConfigText, Weakening } from "../config/reader";
import { CONFIG_READERS } from "../config/readers";
import { lapsedHooks } from "../config/suite/hooks";
import { at, type Observation, type Signal } from "./signal";

/** Configuration in these is a sample, or somebody else's. */
const IGNORED_ROLES = new Set(["fixture", "vendored", "snapshot", "generated"]);

export const configWeakened: Signal = async ({ change, versions, tests }) => {
  const context = configContext(change, versions.notMeasured);
  const candidates = change.files.filter(({ role }) => !IGNORED_ROLES.has(role));
  const weakenings: Weakening[] = [];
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
    const paths = files.map(({ before, after }) => (after ?? before)?.path ?? "");
    weakenings.push(...(await guarded(reader.compare(files, context), paths, context)));
  }
  weakenings.push(...(await lapsedHooks(versions, context)));
  weakenings.push(...(await guarded(undiscoveredTests(tests, context), ["test discovery"], context)));
  return weakenings.map(observe);
};

/** A glob may show itself too complex only when it meets a path. */
async function guarded(
  comparison: Promise<Weakening[]>,
  subjects: string[],
  context: ConfigContext,
): Promise<Weakening[]> {
  try {
    return await comparison;
  } catch (error) {
    if (!(error instanceof ProofmarkError) || error.code !== "GLOB_INVALID") throw error;
    for (const what of subjects) context.notMeasured(what, `its settings were not compared (${error.message})`);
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
