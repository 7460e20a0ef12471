import { toml } from "../../formats/data";
import { valueAt } from "../../formats/document";
import { ini } from "../../formats/ini";
import { floor, numberOf, type Rule } from "../../settings/rules";
import type { Source } from "../../settings/tool";
import { unlessMoved } from "../shared/evidence";
import { ownCode } from "../shared/paths";

export const isPython = ownCode(/\.pyi?$/);

export function inPyproject(tool: string, normalize: NonNullable<Source["normalize"]>): Source {
  return { name: /^pyproject\.toml$/, format: toml, at: ["tool", tool], normalize };
}

/** The two INI files that many tools share. */
export function inSharedIni(at: readonly string[], normalize: NonNullable<Source["normalize"]>): Source {
  return { name: /^(?:setup\.cfg|tox\.ini)$/, format: ini, at, normalize };
}

/** The floor may move between coverage.py's settings, pytest's and the command line. */
export function coverageFloor(path: string): Rule {
  return unlessMoved(floor(path, { blocks: true }), "added", (line, _loss, before) => {
    const moved = numberOf(/fail[-_]under["'=:, ]{1,6}([\d.]+)/.exec(line)?.[1]);
    return moved !== undefined && moved >= (numberOf(valueAt(before, path.split("."))) ?? 0);
  });
}
