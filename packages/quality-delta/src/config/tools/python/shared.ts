import { toml } from "../../formats/data";
import { valueAt } from "../../formats/document";
import { ini } from "../../formats/ini";
import { floor, numberOf, type Rule } from "../../settings/rules";
import type { Source, Tool } from "../../settings/tool";
import { filesAbove } from "../build/inheritance";
import { changedLines, unlessMoved } from "../shared/evidence";
import { ownCode } from "../shared/paths";

export const isPython = ownCode(/\.pyi?$/);

export function inPyproject(tool: string, normalize: NonNullable<Source["normalize"]>): Source {
  return { name: /^pyproject\.toml$/, format: toml, at: ["tool", tool], normalize };
}

/** The two INI files that many tools share. */
export function inSharedIni(at: readonly string[], normalize: NonNullable<Source["normalize"]>): Source {
  return { name: /^(?:setup\.cfg|tox\.ini)$/, format: ini, at, normalize };
}

/** The floor may move between coverage.py's settings, pytest's, the command line and Codecov's target. */
export function coverageFloor(path: string): Rule {
  return unlessMoved(floor(path, { blocks: true }), "added", (line, { value }, before) => {
    if (value !== 0 || line.includes("--no-cov")) return false;
    const moved = numberOf(/(?:fail[-_]under|^\s*target(?=:))["'=:, ]{1,6}([\d.]+)/.exec(line)?.[1]);
    return moved !== undefined && moved >= (numberOf(valueAt(before, path.split("."))) ?? 0);
  });
}

const MANIFESTS = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];

/** A tool runs on with its defaults if the project still names it, and it has no settings here or further up. */
export function stillNamed(name: RegExp, section: RegExp, ownFiles: readonly string[]): NonNullable<Tool["outlives"]> {
  return async (file, context) => {
    const here = { ...file, side: "head" as const };
    if ((await filesAbove(here, ownFiles, context)).length > 0) return false;
    const manifests = [await context.read(file.path, "head"), ...(await filesAbove(here, MANIFESTS, context))];
    const texts = manifests.map((manifest) => manifest?.text ?? "");
    if (!texts.some((text) => name.test(text)) || texts.some((text) => section.test(text))) return false;
    const movedAway = context.change.files.some(({ newPath }) =>
      ownFiles.some((own) => `/${newPath}`.endsWith(`/${own}`)),
    );
    return !movedAway && !(await changedLines(context, "added")).some((line) => section.test(line));
  };
}
