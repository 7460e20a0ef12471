import { yaml } from "../formats/data";
import { isRecord, valueAt } from "../formats/document";
import type { ConfigText } from "../reader";
import { booleanOf, ceiling, eachSetting, numberOf, type Rule } from "../settings/rules";
import { defineTool } from "../settings/tool";
import { withModel } from "./model";
import { patternsOf } from "./patterns";
import { unmeasured } from "./runners/coverage";
import type { Runner } from "./runners/runner";

const STATUS = "coverage.status.*.*";

const loosened: Rule = eachSetting(STATUS, ({ path, name, before, after }) => {
  if (!canFail(before)) return [];
  const [was, is] = [before, after].map((status) => numberOf(valueAt(status, ["target"])));
  if (!canFail(after)) {
    const message = `${name} ${isRecord(after) ? "is now informational" : "is now off"}, and can no longer fail`;
    return [{ path: [...path, "informational"], value: false, message, blocks: Boolean(was) }];
  }
  if (was === undefined || (is ?? 0) >= was) return [];
  const message = `the target of ${name} ${is === undefined ? `was ${was}% and now follows the base` : `fell from ${was}% to ${is}%`}`;
  return [{ path: [...path, "target"], value: is ?? "auto", message, blocks: is !== undefined }];
});

const widened: Rule = async (settings) => {
  const losses = await ceiling(`${STATUS}.threshold`, { unset: 0 })(settings);
  return losses.filter(({ path }) => canFail(valueAt(settings.before, path.slice(0, -1))));
};

export const codecov = defineTool({
  name: "Codecov",
  sources: [{ name: /^\.?codecov\.ya?ml$/, format: yaml, normalize }],
  rules: [loosened, widened, (settings) => unmeasured(() => true)({ ...settings, directory: "" })],
});

function canFail(status: unknown): boolean {
  return isRecord(status) && booleanOf(status.informational) !== true && booleanOf(status.enabled) !== false;
}

/** `project` and `patch` are on unless they are switched off, and one unnamed status is `default`. */
async function normalize(written: unknown, { path }: ConfigText): Promise<unknown> {
  const status = valueAt(written, ["coverage", "status"]);
  const kinds = ["project", "patch"].map((kind) => {
    const own = booleanOf(status) === false ? false : valueAt(status, [kind]);
    if (booleanOf(own) === false) return [kind, {}];
    if (!isRecord(own)) return [kind, { default: {} }];
    const isUnnamed = ["target", "threshold", "informational", "enabled"].some((key) => key in own);
    const named = Object.entries(isUnnamed ? { default: own } : { default: {}, ...own });
    return [
      kind,
      Object.fromEntries(
        named.map(([key, value]) => [key, booleanOf(value) === false || isRecord(value) ? value : {}]),
      ),
    ];
  });
  const at = valueAt(written, ["ignore"]) === undefined ? ["coverage", "ignore"] : ["ignore"];
  const exclude = await patternsOf(valueAt(written, at), at, { root: "", syntax: "tree" });
  return withModel<Runner>(
    { coverage: { status: Object.fromEntries(kinds) } },
    { path, tests: [], measured: { root: "", at, include: [], exclude } },
  );
}
