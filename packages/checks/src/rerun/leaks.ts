import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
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
  if (namesFolder(check, root)) return "its command names the worktree by an absolute path";
  const [built] = builtFrom(changed, ignored);
  if (built) return `${built} is built from the new code`;
  if (holdsCopiedPackage(root)) return "node_modules holds a copy of a workspace package";
  if (!changed.some((file) => file.endsWith(".py"))) return undefined;
  const [installed] = pythonInstalls(check, place, ignored, [root]);
  return installed && `${installed.name} installs the worktree into Python's environment`;
}

export function namesFolder({ command }: Check, folder: string): boolean {
  return (typeof command === "string" ? [command] : command.slice(1)).some((word) => mentions(word, folder));
}

/** The ignored entries that look like build output, of any of these files. */
export function builtFrom(changed: readonly string[], ignored: readonly string[]): string[] {
  return ignored.filter(isBroughtAlong).filter((entry) => {
    const match = BUILD_OUTPUT.exec(entry);
    return match && changed.some((file) => file.startsWith(match[1] ?? ""));
  });
}

export function holdsCopiedPackage(root: string): boolean {
  return listDirectory(path.join(root, "node_modules/.pnpm")).some((name) => name.includes("file+"));
}

/** The records of editable installs, and of plain ones, that were made from one of `origins`. */
export function pythonInstalls(
  check: Check,
  place: Place,
  entries: readonly string[],
  origins: readonly string[],
): { name: string; text: string }[] {
  return sitePackages(check, place, entries).flatMap((folder) =>
    listDirectory(folder).flatMap((name) => {
      const record = name.endsWith(".dist-info") ? `${name}/direct_url.json` : INSTALL_RECORD.test(name) && name;
      const file = record && path.join(folder, record);
      const text = file && fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
      const spellings = origins.flatMap((origin) => [origin, pathToFileURL(origin).pathname]);
      return spellings.some((origin) => mentions(text, origin)) ? [{ name, text }] : [];
    }),
  );
}

/** `/work/app` is not named by `/work/app2`. */
function mentions(text: string, folder: string): boolean {
  return text
    .split(folder)
    .slice(1)
    .some((rest) => !/^[\w.-]/.test(rest));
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
