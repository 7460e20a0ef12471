import { counted, groupBy } from "@proofmark/core";
import type { Pair } from "../../tests/delta";
import { pathsOf, selector } from "../commands/losses/selection";
import type { ConfigContext, Weakening } from "../reader";
import { quoteAll } from "../settings/rules";
import { isScript } from "../web/files";
import { testRunsInCi } from "./commands";
import { pytestLoses, scriptRunnersLose } from "./runners";

/** To these a path is only a filter on the files that their settings find. */
const FILTERS_BY_PATH = /^(?:vitest|jest|playwright test)$/;

/** Tests that moved to a file which the project's settings do not find. One finding for each such file. */
export async function movedOut(pairs: readonly Pair[], context: ConfigContext): Promise<Weakening[]> {
  const moved = pairs.filter(({ before, after }) => before.version.path !== after.version.path);
  const found = new Map<string, Weakening>();
  const byRoute = groupBy(moved, ({ before, after }) => `${before.version.path}\n${after.version.path}`);
  for (const [first, ...rest] of byRoute.values()) {
    if (!first) continue;
    const [from, to] = [first.before.version, first.after.version];
    const loses = to.language === "python" ? pytestLoses : isScript(to.path) ? scriptRunnersLose : undefined;
    const settings = await loses?.(from, to, context);
    if (settings === undefined || (await isNamedInCi(to.path, context))) continue;
    found.set(to.path, {
      file: to,
      line: first.after.unit.line,
      setting: "discovery",
      value: from.path,
      message: `${counted(rest.length + 1, "test")} moved here from ${quoteAll([from.path])}, and ${quoteAll([settings])} does not take in this file`,
      blocks: false,
    });
  }
  return [...found.values()];
}

async function isNamedInCi(path: string, context: ConfigContext): Promise<boolean> {
  return (await testRunsInCi(context)).some(
    (check) => !FILTERS_BY_PATH.test(check.tool) && pathsOf(check)?.length && selector(check)(path),
  );
}
