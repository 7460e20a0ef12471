import { maskSecrets, type NotMeasured, ProofmarkError } from "@proofmark/core";
import { type Change, type ChangedFile, pathOf, type Side } from "@proofmark/diff-census";
import { configContext } from "../../config/context";
import { Matching } from "../../matching";
import type { Dependencies } from "../schema";
import { gemfile, goMod, gradle, packageSwift, pom } from "./builds";
import type { Declared, Manifest } from "./manifest";
import { pyproject, requirements } from "./python";
import { cargoToml, gradleCatalog, packageJson, pnpmCatalogs } from "./tables";

const MANIFESTS = [packageJson, pnpmCatalogs, pyproject, requirements, goMod, cargoToml].concat(
  pom,
  gradle,
  gradleCatalog,
  gemfile,
  packageSwift,
);

const FOREIGN_ROLES = new Set(["fixture", "vendored", "snapshot"]);

/** Whether a file declares dependencies. */
export function isManifest(file: string): boolean {
  return MANIFESTS.some(({ path }) => path.test(file));
}

/** What each changed manifest declares, at any depth of the repository. Lockfiles are not read. */
export async function compareDependencies(change: Change, notMeasured: NotMeasured[]): Promise<Dependencies> {
  const result: Dependencies = { status: "available", added: [], removed: [], updated: [] };
  for (const file of change.files.filter(({ role }) => !FOREIGN_ROLES.has(role))) {
    const manifest = MANIFESTS.find(({ path }) => path.test(pathOf(file)));
    if (!manifest) continue;
    const [was, is] = [
      await declaredIn(change, file, "base", manifest),
      await declaredIn(change, file, "head", manifest),
    ];
    if (typeof was === "string" || typeof is === "string") {
      result.status = "incomplete";
      notMeasured.push({
        what: `the dependencies in ${pathOf(file)}`,
        reason: String(typeof is === "string" ? is : was),
      });
      continue;
    }
    const differing = new Matching(was, is).byKey(({ section, name, version }) => `${section}\0${name}\0${version}`);
    const { pairs, before, after } = new Matching(differing.before, differing.after).byKey(
      ({ section, name }) => `${section}\0${name}`,
    );
    // An address may hold a password.
    const entry = ({ section, name }: Declared) => ({
      manifest: pathOf(file),
      ecosystem: manifest.ecosystem,
      section,
      name: maskSecrets(name),
    });
    const shown = ({ version }: Declared): string => maskSecrets(version);
    for (const one of after) result.added.push({ ...entry(one), version: shown(one) });
    for (const one of before) result.removed.push({ ...entry(one), version: shown(one) });
    for (const [old, now] of pairs) result.updated.push({ ...entry(now), before: shown(old), after: shown(now) });
  }
  return result;
}

/** A string is the reason why they cannot be told. */
async function declaredIn(
  change: Change,
  file: ChangedFile,
  side: Side,
  manifest: Manifest,
): Promise<Declared[] | string> {
  const content = await change.read(file, side);
  if (content.status === "absent" || (side === "base" && file.status === "copied")) return [];
  if (content.status !== "text") return content.status === "opaque" ? "it is not text" : content.reason;
  if (!manifest.path.test(content.path)) return [];
  try {
    return await manifest.read({ path: content.path, side, text: content.text }, configContext(change, []));
  } catch (error) {
    if (error instanceof RangeError) return "it is nested too deeply";
    if (error instanceof ProofmarkError) return error.message.replace(/^Cannot parse/, "cannot parse");
    throw error;
  }
}
