import { json } from "../../formats/data";
import { isRecord } from "../../formats/document";
import type { ConfigText } from "../../reader";
import { flag, type Rule } from "../../settings/rules";
import { directoryOf, type Tool } from "../../settings/tool";
import { withModel } from "../model";
import { patternsOf } from "../patterns";
import { byExtension } from "../script";
import { METRICS, switchedOff, thresholds, unmeasured } from "./coverage";
import { withDashedKeys } from "./flags";
import type { Runner } from "./runner";

const RULES: readonly Rule[] = [
  ...thresholds([]),
  switchedOff(["check-coverage"], []),
  unmeasured(),
  flag("per-file", { strict: true, unset: false }),
  flag("all", { strict: true, unset: false }),
];

/** c8 takes nyc's settings. */
export function coverageTool(name: "nyc" | "c8"): Tool {
  return {
    name,
    sources: [
      {
        name: new RegExp(`^\\.${name}rc(?:\\.(?:json|ya?ml))?$|^\\.?${name}\\.config\\.(?:[cm]?js|json)$`),
        format: byExtension,
        normalize,
      },
      { name: /^package\.json$/, format: json, at: [name], normalize },
    ],
    rules: RULES,
  };
}

async function normalize(written: unknown, { path }: ConfigText): Promise<unknown> {
  if (!isRecord(written)) return written;
  const full =
    written[100] === true ? { "check-coverage": true, ...Object.fromEntries(METRICS.map((key) => [key, 100])) } : {};
  const root = directoryOf(path);
  const list = (key: string): ReturnType<typeof patternsOf> =>
    patternsOf(written[key], [key], { root, syntax: "tree" });
  return withModel<Runner>(
    { ...withDashedKeys(written), ...full },
    {
      path,
      tests: [],
      measured: { root, at: ["include"], include: [await list("include")], exclude: await list("exclude") },
    },
  );
}
