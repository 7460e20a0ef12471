import { isDeepStrictEqual } from "node:util";
import { DEFAULT_TIMEOUT_MS } from "@proofmark/checks";
import { counted, SIGNAL_KINDS } from "@proofmark/core";
import { type ConfigEdit, listEdits, setting } from "./edit";
import { ROLES } from "./roles";
import type { Config } from "./schema";
import { secretsFor } from "./secrets";
import { lowersSignal } from "./signals";

type Check = Config["checks"][number];

/** Compares meanings, so comments, order and spelled-out defaults are no edits. */
export function configEdits(before: Config, after: Config): ConfigEdit[] {
  return [
    ...setting(["mode"], before.mode, after.mode, after.mode === "report"),
    ...setting(["blockOnCoverageGap"], before.blockOnCoverageGap, after.blockOnCoverageGap, !after.blockOnCoverageGap),
    ...setting(
      ["maxExceptionDays"],
      before.maxExceptionDays,
      after.maxExceptionDays,
      after.maxExceptionDays > before.maxExceptionDays,
    ),
    ...SIGNAL_KINDS.flatMap((kind) => {
      const [old, now] = [before.signals[kind], after.signals[kind]];
      return setting(["signals", kind], old, now, lowersSignal(kind, old, now));
    }),
    ...listEdits(["protectedFiles"], before.protectedFiles, after.protectedFiles),
    ...listEdits(["skillsRoots"], before.skillsRoots, after.skillsRoots),
    ...checkEdits(before.checks, after.checks),
    ...reviewEdits(before.review, after.review),
    ...tribunalEdits(before.tribunal, after.tribunal),
    ...ROLES.flatMap((role) => {
      const [old, now] = [before.verification[role], after.verification[role]];
      return setting(["verification", role], old ?? "nobody", now ?? "nobody", old !== undefined);
    }),
  ];
}

function tribunalEdits(before: Config["tribunal"], after: Config["tribunal"]): ConfigEdit[] {
  if (isDeepStrictEqual(before, after)) return [];
  const isIn = (list: Config["tribunal"]["bind"]) => (one: unknown) =>
    list.some((other) => isDeepStrictEqual(one, other));
  const keepsBindings =
    before.bind.every(isIn(after.bind)) && after.bind.every((one) => one.enforce === "veto" || isIn(before.bind)(one));
  const keepsRest = (["protectedBranches", "memory"] as const).every((key) =>
    isDeepStrictEqual(before[key], after[key]),
  );
  const givesSecrets = secretsFor(after.model).length > 0 && !isDeepStrictEqual(before.model, after.model);
  const loosens =
    givesSecrets ||
    !keepsBindings ||
    !keepsRest ||
    (before.specs.length > 0 && !isDeepStrictEqual(before.specs, after.specs));
  return [
    {
      at: ["tribunal"],
      subject: "tribunal",
      value: after,
      description: "the tribunal's settings were edited",
      loosens,
    },
  ];
}

function reviewEdits(before: Config["review"], after: Config["review"]): ConfigEdit[] {
  const lost = before.reviewers.some((old) => !after.reviewers.some((now) => isDeepStrictEqual(old, now)));
  const added = after.reviewers.filter((now) => !before.reviewers.some((old) => isDeepStrictEqual(old, now)));
  const given = added.flatMap(secretsFor).join(", ");
  const description = lost
    ? "a reviewer was removed or edited"
    : `a reviewer was added${given && `, and is given ${given}`}`;
  const panel = {
    at: ["review", "reviewers"],
    subject: "reviewers",
    value: after.reviewers,
    description,
    loosens: lost || given !== "",
  };
  return [
    ...setting(["review", "required"], before.required, after.required, !after.required),
    ...(lost || after.reviewers.length > before.reviewers.length ? [panel] : []),
  ];
}

function checkEdits(before: readonly Check[], after: readonly Check[]): ConfigEdit[] {
  return [...new Set([...before, ...after].map(({ id }) => id))].flatMap((id) => {
    const [old, now] = [before, after].map((checks) => checks.find((check) => check.id === id));
    if (old && now && isDeepStrictEqual(spelledOut(old), spelledOut(now))) return [];
    const { what, loosens } = checkEdit(old, now);
    const at = now ? ["checks", after.indexOf(now)] : ["checks"];
    return [{ at, subject: `checks ${id}`, value: now, description: `the check "${id}" ${what}`, loosens }];
  });
}

function checkEdit(old?: Check, now?: Check): { what: string; loosens: boolean } {
  if (!now) return { what: "was removed", loosens: true };
  const gained = (now.passEnv ?? []).filter((name) => !old?.passEnv?.includes(name)).join(", ");
  if (!old) return { what: gained ? `was added, and is given ${gained}` : "was added", loosens: gained !== "" };
  const { required, passEnv, resultFiles } = now;
  const [had, has] = [old.resultFiles ?? 1, resultFiles ?? 1];
  const isEdited = !isDeepStrictEqual(spelledOut({ ...old, required, passEnv, resultFiles }), spelledOut(now));
  const edits = [
    isEdited && { what: "was edited", loosens: true },
    old.required !== required && { what: required ? "is now required" : "is no longer required", loosens: !required },
    had !== has && { what: `expects ${counted(has, "result file")} in place of ${had}`, loosens: has < had },
    gained !== "" && { what: `is now given ${gained}`, loosens: true },
    old.passEnv?.some((name) => !passEnv?.includes(name)) && { what: "is given fewer variables", loosens: false },
  ].flatMap((edit) => edit || []);
  return { what: edits.map(({ what }) => what).join(", and "), loosens: edits.some(({ loosens }) => loosens) };
}

function spelledOut({ id, command, required, paths, junit, ...optional }: Check): object {
  const { env = {}, timeoutMs = DEFAULT_TIMEOUT_MS, baseTests = true, cache = false, resultFiles = 1 } = optional;
  const passEnv = new Set(optional.passEnv);
  const globs = paths && new Set(paths.map((glob) => glob.normalize()));
  return { id, command, required, globs, junit, env, timeoutMs, baseTests, cache, resultFiles, passEnv };
}
