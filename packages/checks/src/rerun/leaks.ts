import fs from "node:fs";
import path from "node:path";
import { listDirectory } from "@proofmark/core";
import { pathOf } from "@proofmark/diff-census";
import type { Check } from "../definition";
import { type Place, programOf } from "../execute";
import type { Plan } from "./plan";
import { isBroughtAlong, isVirtualEnvironment } from "./untracked";

const BUILD_OUTPUT = /^(.*\/)?(dist|build|lib|out|esm|cjs)\/$/;
const INSTALL_RECORD = /\.(pth|egg-link)$|^__editable__.*\.py$/;

/** How the new code would reach a run on a copy of the base; undefined when no way is known. */
export function leakOfNewCode(
  check: Check,
  place: Place,
  { code }: Plan,
  ignored: readonly string[],
): string | undefined {
  const changed = code.filter(({ role }) => role === "source").map(pathOf);
  if (changed.length === 0) return undefined;
  const { root } = place;
  const words = [check.command].flat().slice(typeof check.command === "string" ? 0 : 1);
  if (words.some((word) => word.includes(root))) return "its command names the worktree by an absolute path";

  const built = ignored.filter(isBroughtAlong).find((entry) => {
    const match = BUILD_OUTPUT.exec(entry);
    return match && changed.some((file) => file.startsWith(match[1] ?? ""));
  });
  if (built) return `${built} is built from the new code`;
  if (listDirectory(path.join(root, "node_modules/.pnpm")).some((name) => name.includes("file+"))) {
    return "node_modules holds a copy of a workspace package";
  }
  if (!changed.some((file) => file.endsWith(".py"))) return undefined;
  const installed = sitePackages(check, place, ignored).flatMap((folder) => installsOf(root, folder));
  return installed[0] && `${installed[0]} installs the worktree into Python's environment`;
}

function sitePackages(check: Check, place: Place, ignored: readonly string[]): string[] {
  const { VIRTUAL_ENV, CONDA_PREFIX, HOME } = place.env;
  const programs = [check, { ...check, command: ["python3"] }].map((one) => programOf(one, place));
  const prefixes = [
    ...programs.map((program) => program && path.dirname(path.dirname(program))),
    ...ignored.map((entry) => path.join(place.root, entry.split("/")[0] ?? "")).filter(isVirtualEnvironment),
    VIRTUAL_ENV,
    CONDA_PREFIX,
    HOME && path.join(HOME, ".local"),
  ];
  return [...new Set(prefixes)].flatMap((prefix) => {
    if (!prefix) return [];
    const versions = listDirectory(path.join(prefix, "lib")).filter((name) => name.startsWith("python"));
    return ["Lib", ...versions.map((name) => `lib/${name}`)].map((folder) =>
      path.join(prefix, folder, "site-packages"),
    );
  });
}

/** Editable installs, and plain ones made from this folder. */
function installsOf(root: string, folder: string): string[] {
  return listDirectory(folder).filter((name) => {
    const record = name.endsWith(".dist-info") ? `${name}/direct_url.json` : INSTALL_RECORD.test(name) && name;
    const file = record && path.join(folder, record);
    return file && fs.existsSync(file) && fs.readFileSync(file, "utf8").includes(root);
  });
}
