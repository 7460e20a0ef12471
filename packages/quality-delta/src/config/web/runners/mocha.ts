import { json } from "../../formats/data";
import { isRecord } from "../../formats/document";
import type { ConfigText } from "../../reader";
import { ceiling, flag, type Rule } from "../../settings/rules";
import { directoryOf, type Source } from "../../settings/tool";
import { withModel } from "../model";
import { patternsOf } from "../patterns";
import { byExtension } from "../script";
import { withDashedKeys } from "./flags";
import type { Runner } from "./runner";

export const MOCHA_SOURCES: readonly Source[] = [
  { name: /^\.mocharc(?:\.(?:[cm]?js|jsonc?|ya?ml))?$/, format: byExtension, normalize },
  { name: /^package\.json$/, format: json, at: ["mocha"], normalize },
];

export const MOCHA_RULES: readonly Rule[] = [
  ...["forbid-only", "forbid-pending", "fail-zero", "check-leaks"].map((key) =>
    flag(key, { strict: true, unset: false }),
  ),
  ...["dry-run", "pass-on-failing-test-suite"].map((key) => flag(key, { strict: false, unset: false, blocks: true })),
  ceiling("retries", { unset: 0 }),
];

async function normalize(written: unknown, { path }: ConfigText): Promise<unknown> {
  if (!isRecord(written)) return written;
  const settings = withDashedKeys(written);
  const root = directoryOf(path);
  const list = (key: string): ReturnType<typeof patternsOf> =>
    patternsOf(settings[key], [key], { root, syntax: "tree" });
  const exclude = [...(await list("ignore")), ...(await list("exclude"))];
  const fixed = typeof settings.fgrep === "string" ? settings.fgrep.replace(/[^\w\s@]/g, "\\$&") : settings.fgrep;
  const keeps = settings.invert !== true;
  return withModel<Runner>(settings, {
    path,
    tests: [{ root, at: ["spec"], include: [await list("spec")], exclude, guessed: settings.spec === undefined }],
    filters: [
      { at: ["grep"], value: settings.grep, keeps },
      { at: ["fgrep"], value: fixed, keeps },
    ],
  });
}
