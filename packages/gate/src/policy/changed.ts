import { createFinding, type Finding, globMatcher, maskSecrets, type ProofmarkError } from "@proofmark/core";
import { type Change, type ChangedFile, pathOf } from "@proofmark/diff-census";
import { CONFIG_FILE } from "@proofmark/verification";
import { UNREADABLE_POLICY } from "../acceptances/acceptable";
import type { Acceptances } from "../acceptances/apply";
import { isAcceptanceFile } from "../acceptances/format";
import { APPROVING_FLAG } from "../baseline/policy-approval";
import type { Policies } from "./choose";
import { configEdits } from "./config-edits";
import type { PolicyEdit } from "./edit";
import { governanceEdits } from "./governance-edits";
import { hookEdits } from "./hook-edits";
import { narrowedPaths } from "./narrowed-paths";
import { QUALITY_FILE } from "./quality-json";
import { type Policy, placeOfCheck } from "./read";
import { registryEdits } from "./registry-edits";
import { POLICY_FILE } from "./schema";
import { verificationEdits } from "./verification-edits";

const CONFIG_FILES = [POLICY_FILE, QUALITY_FILE];
const INTERPRETED = [...CONFIG_FILES, CONFIG_FILE];

const LOOSENS_HELP = "restore it, unless changing the policy is the task";
const TIGHTENS_HELP = "have the policy's owners review it; it binds every change once it is merged";

/** Compares the base's policy with the head's. `approval` excuses every edit, or those that it lists; `accepted` single ones. */
export async function policyFindings(
  change: Change,
  policies: Policies,
  approval: { reason?: string | undefined; ids?: readonly string[] },
  accepted: Acceptances,
): Promise<Finding[]> {
  const { target, base, head } = policies;
  const breakages = head.problems.filter(({ message }) => !base.problems.some((old) => old.message === message));
  // What a newly broken file means is unknown, and everything in it would read as removed.
  const declared =
    breakages.length > 0 ? [] : [...declaredEdits(policies, change.files), ...(await layerEdits(policies, change))];
  const edits = [
    ...declared,
    ...(await hookEdits(change)),
    ...(await governanceEdits(change)),
    ...(await protectedEdits(change, target.config.protectedFiles)),
  ];
  const excusedBy = { by: APPROVING_FLAG, reason: maskSecrets(approval.reason?.trim() ?? "") };
  const approve = (finding: Finding): Finding =>
    excusedBy.reason && approval.ids?.includes(finding.id) !== false ? { ...finding, excusedBy } : finding;
  return [
    ...accepted.apply(edits.map(findingFor).map(approve)),
    ...breakages.map((problem) => breakageFinding(problem, change.files)),
  ];
}

function declaredEdits({ base, head }: Policies, files: readonly ChangedFile[]): PolicyEdit[] {
  const path = CONFIG_FILES.find((name) => files.some((file) => pathOf(file) === name)) ?? POLICY_FILE;
  const lineOf = head.files.find((file) => file.path === path)?.lineOf;
  const settings = configEdits(base.config, head.config).map(({ at, ...edit }) => {
    const check = at[0] === "checks" ? head.config.checks[Number(at[1])] : undefined;
    return { ...edit, ...((check && placeOfCheck(head.files, check.id)) ?? { path, line: lineOf?.(at) ?? 1 }) };
  });
  return [
    ...settings,
    ...registryEdits(base.discovery.registries, head.discovery.registries),
    ...repairs(base, head, files),
  ];
}

async function layerEdits({ base, head }: Policies, { trees }: Change): Promise<PolicyEdit[]> {
  const narrowed = trees ? await narrowedPaths(base.verification, head.verification, trees.head) : [];
  return [...verificationEdits(base.verification, head.verification), ...narrowed].map(({ at, ...edit }) => ({
    ...edit,
    path: CONFIG_FILE,
    line: head.verificationFile?.lineOf(at) ?? 1,
  }));
}

function repairs(base: Policy, head: Policy, files: readonly ChangedFile[]): PolicyEdit[] {
  const [problem] = base.problems;
  if (!problem || head.problems.length > 0) return [];
  const broken = INTERPRETED.filter((name) => base.problems.some(({ message }) => message.includes(name)));
  const regained = head.discovery.registries.length - base.discovery.registries.length;
  const sound = [...head.files, head.verificationFile].map((file) => file?.path);
  const dropped = broken.some((name) => !sound.includes(name)) || regained < base.discovery.problems.length;
  const description = `a part of the policy that could not be read was ${dropped ? "removed" : "repaired"}`;
  return [
    {
      path: placeIn(problem.message, files).path,
      line: 1,
      subject: "repair",
      value: dropped,
      description,
      loosens: dropped,
    },
  ];
}

async function protectedEdits(change: Change, globs: readonly string[]): Promise<PolicyEdit[]> {
  // Without the repository there is no policy to compare, only the knowledge that its file is in the patch.
  const builtIn = change.trees ? [] : INTERPRETED;
  const isListed = globMatcher(globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]));
  // Were an acceptance protected, accepting it would need another.
  const isProtected = (path: string | null) =>
    path !== null && !isAcceptanceFile(path) && (builtIn.includes(path) || isListed(path));
  const touched = change.files.filter(
    ({ status, oldPath, newPath }) => isProtected(newPath) || (status !== "copied" && isProtected(oldPath)),
  );
  const edits = await Promise.all(
    touched.map(async (file) => {
      const content = await change.read(file, "head");
      // Only Proofmark reads these, and it reads every encoding alike. To another program that may be a change.
      if (file.status === "modified" && INTERPRETED.includes(pathOf(file)) && content.status === "text") {
        const before = await change.read(file, "base");
        if (before.status === "text" && before.text === content.text) return [];
      }
      const verb = { typechange: "replaced", copied: "added", renamed: `moved from ${file.oldPath}` }[
        file.status as string
      ];
      return {
        path: pathOf(file),
        line: 1,
        subject: "protected file",
        value: content.status === "text" ? content.text : content.status,
        description: `a protected file was ${verb ?? file.status}`,
        loosens: file.oldPath !== null || isListed(pathOf(file)),
      };
    }),
  );
  return edits.flat();
}

function findingFor({ description, loosens, value, ...place }: PolicyEdit): Finding {
  return createFinding({
    ...place,
    kind: "policy-changed",
    severity: loosens ? "blocking" : "important",
    value: JSON.stringify(value),
    message: description,
    help: loosens ? LOOSENS_HELP : TIGHTENS_HELP,
  });
}

function breakageFinding({ code, message, help }: ProofmarkError, files: readonly ChangedFile[]): Finding {
  return createFinding({
    kind: "policy-changed",
    severity: "blocking",
    ...placeIn(message, files),
    subject: code,
    message: `${UNREADABLE_POLICY} ${message}`,
    help,
  });
}

/** The changed file that a problem's message names, and the line that it gives. */
function placeIn(message: string, files: readonly ChangedFile[]): { path: string; line: number } {
  const named = files.map(pathOf).filter((path) => message.includes(path));
  const [path = POLICY_FILE] = named.sort((a, b) => b.length - a.length);
  const line = /^:(\d+)/.exec(message.slice(message.indexOf(path) + path.length))?.[1];
  return { path, line: Number(line ?? 1) };
}
