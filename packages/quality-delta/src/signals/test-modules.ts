import { counted, groupBy } from "@proofmark/core";
import { isWider } from "../tests/conditions";
import { type Declared, declaredIn, isOff, ModuleFiles } from "../tests/modules";
import { at, code, type Evidence, exceptionHint, type Observation, type Signal } from "./signal";

/** Tests whose own file may be untouched, and that stop with the line that brought it into the build. */
export const testModules: Signal = async (evidence) => {
  const { change, versions } = evidence;
  if (!change.trees) return [];
  const files = new ModuleFiles(change.trees.head);
  const claims = versions.head.flatMap(declaredIn).flatMap((one) => one.paths.map((path) => ({ path, one })));
  const declarers = groupBy(claims, ({ path }) => path);

  const observations: Observation[] = [];
  for (const before of versions.base.flatMap(declaredIn)) {
    if (!before.module.forTests && before.version.role !== "test") continue;
    const after = [...new Set(before.paths.flatMap((path) => declarers.get(path) ?? []).map(({ one }) => one))];
    const observation = await (after.length > 0 ? leftOut(before, after, files) : dropped(before, files, evidence));
    if (observation) observations.push(observation);
  }
  return observations;
};

async function leftOut(
  before: Declared,
  [after, ...others]: Declared[],
  files: ModuleFiles,
): Promise<Observation | undefined> {
  // One declaration for each side of a condition, most likely.
  if (!after || others.length > 0) return undefined;
  const isStanding = isOff(before) && isOff(after);
  if (!isStanding && !isWider(after.module.leftOut, before.module.leftOut)) return undefined;
  const count = await files.testsIn(after);
  if (count === 0) return undefined;
  const { module, name, version } = after;
  const state = `${isStanding ? "" : "now "}left out${isOff(after) ? "" : " under a condition"}`;
  return {
    kind: "test-skipped",
    severity: isOff(after) ? "blocking" : "important",
    ...at(version, module.line),
    subject: name,
    value: JSON.stringify(module.leftOut),
    message: `module "${name}" is ${state} (${counted(count, "test")})`,
    help: `make its tests pass and compile it again; if it must stay out for now, ${exceptionHint("test-skipped")}`,
    ...(isStanding && { standing: { path: before.version.path, line: before.module.line } }),
  };
}

async function dropped(
  before: Declared,
  files: ModuleFiles,
  { versions, subjects, tests }: Evidence,
): Promise<Observation | undefined> {
  const { module, name, version } = before;
  const after = versions.head.find(({ file }) => file === version.file);
  // A macro, or a line that did not parse, may load it now.
  const isUnclear = after?.facts.errors.length || after?.facts.modules.some((other) => other.name === undefined);
  if (isOff(before) || isUnclear) return undefined;
  const count = await files.testsIn(before);
  if (count === 0 || (await files.isDeclaredBeside(before))) return undefined;
  const mayBeReplaced = tests.added.some(({ unit }) => unit.kind === "test");
  return {
    kind: "test-removed",
    severity: mayBeReplaced || (await subjects.anyChanged()) ? "important" : "blocking",
    ...at(version, module.line),
    subject: name,
    message: `${code(module)} was removed, which leaves ${counted(count, "test")} out of the build`,
    help: "restore the line, or delete the module's file if its tests were meant to go",
  };
}
