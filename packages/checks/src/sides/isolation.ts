import fs from "node:fs";
import path from "node:path";
import { listDirectory, ProofmarkError } from "@proofmark/core";
import type { Check } from "../definition";
import type { Place } from "../execute";
import { holdsCopiedPackage, namesFolder, pythonInstalls } from "../rerun/leaks";
import { placeIn } from "../rerun/origins";
import type { Stage } from "./stage";

/** The real folders whose code must not reach a run, and the files by which the sides differ. */
export interface Outside {
  origins: readonly string[];
  code: readonly string[];
}

const FINDER_ENTRY = /'(\w+)': '([^'\n]+)'/g;

/** Throws where both sides would run one folder's code, and so could not but agree. */
export function refuseLeaks(check: Check, stages: readonly Stage[], { origins, code }: Outside): void {
  if (code.length === 0) return;
  const named = origins.find((origin) => namesFolder(check, origin));
  if (named) throw leak(`the command names ${named} by an absolute path`, "Write paths from the project's root.");
  const lender = origins.find(holdsCopiedPackage);
  if (lender && code.some((file) => /\.([cm]?[jt]sx?|vue|svelte)$/.test(file))) {
    const how = `${path.join(lender, "node_modules")} holds a copy of a workspace package`;
    throw leak(how, "Depend on it with `workspace:` or `link:`, which are links.");
  }
  for (const [file, target] of stages.flatMap(({ exits }) => [...exits])) {
    const inside = placeIn(origins, target);
    const leadsToCode = inside === "" || code.some((name) => name === inside || name.startsWith(`${inside}/`));
    if (inside !== undefined && leadsToCode) throw leak(`${file} is a link to ${target}`, "Replace it with a copy.");
  }
}

/**
 * The copy's folders that stand for those of editable installs. First on PYTHONPATH, they win over the install.
 * Throws where they would not: for a plain install, or a module that the copy lacks.
 */
export function pythonFolders(check: Check, place: Place, { origins, code }: Outside): string[] {
  const modules = code.filter((file) => file.endsWith(".py"));
  const installs = pythonInstalls(check, place, listDirectory(place.root), origins);
  const folders = installs.flatMap(importFolders).flatMap((real) => {
    const folder = placeIn(origins, real);
    return folder === undefined ? [] : { real, folder };
  });
  const stubborn = installs.find(
    ({ name, text }) => name.endsWith(".dist-info") && !(/"editable":\s*true/.test(text) && folders.length > 0),
  );
  if (stubborn && modules.length > 0) {
    const how = `${stubborn.name} installs the project into Python's environment`;
    throw leak(how, "Install it with `pip install -e`, or use an environment that holds only its dependencies.");
  }
  const has = (...names: string[]) => fs.existsSync(path.join(place.root, ...names));
  for (const { real, folder } of folders) {
    const prefix = folder && `${folder}/`;
    // Python looks no further once it has found a package, but it does for a module that stands alone.
    const isReachable = (file: string): boolean =>
      file.startsWith(prefix) &&
      !has(file) &&
      !has(folder, file.slice(prefix.length).split("/")[0] ?? "", "__init__.py") &&
      fs.existsSync(path.join(real, file.slice(prefix.length)));
    const missing = modules.find(isReachable);
    if (missing) {
      const how = `one side lacks ${missing}, and an editable install would supply it`;
      throw leak(how, "Use an environment that holds only the project's dependencies.");
    }
  }
  return [...new Set(folders.map(({ folder }) => path.join(place.root, folder)))];
}

function importFolders({ name, text }: { name: string; text: string }): string[] {
  if (name.endsWith(".dist-info")) return [];
  if (!name.endsWith(".py")) return text.split(/\r?\n/);
  return [...text.matchAll(FINDER_ENTRY)].flatMap(([, module, file = ""]) =>
    path.basename(file) === module ? path.dirname(file) : [],
  );
}

function leak(how: string, help: string): ProofmarkError {
  return new ProofmarkError("DELTA_LEAK", `The two sides cannot be kept apart: ${how}.`, { help });
}
