import fs from "node:fs";
import path from "node:path";
import { createScratch, type Environment, messageOf, type NotMeasured, ProofmarkError } from "@proofmark/core";
import type { Check } from "../definition";
import { execute } from "../execute";
import { redirected } from "../rerun/copy";
import { bringAlong, TooLargeToCopy } from "../rerun/untracked";
import { isByProduct } from "../tree-key";
import { caveatsOf } from "./caveats";
import { type Outside, pythonFolders, refuseLeaks } from "./isolation";
import { type Lender, loanFrom, removeWithheld } from "./lending";
import { observe, type SideRun } from "./observe";
import { layTestsOver, type Overlay } from "./overlay";
import { type Implementation, type Stage, stage } from "./stage";

export type { ObservedTest, SideRun } from "./observe";
export type { Implementation } from "./stage";

export type SideName = "a" | "b";

export interface SidesOptions extends Record<SideName, Implementation> {
  check: Check;
  testsFrom: SideName;
  lender?: Lender | undefined;
  /** Default: this process's environment. */
  env?: Environment | undefined;
  signal?: AbortSignal | undefined;
}

export interface Sides extends Overlay {
  /** Where every run takes place. It is one path for both sides, so that no result can differ by it. */
  root: string;
  /** Ignored build output that neither side got. */
  withheld: string[];
  notMeasured: NotMeasured[];
  /** Runs the check in a fresh copy of one side. One run at a time. */
  run(side: SideName): Promise<SideRun>;
}

const INSTALLED = /^(node_modules|\.?venv)(\/|$)/;

/** Readies scratch copies of two implementations, both with one side's tests, and removes them after `use`. */
export async function withSides<T>(options: SidesOptions, use: (sides: Sides) => Promise<T>): Promise<T> {
  const scratch = createScratch();
  try {
    return await use(await prepare(options, scratch.path));
  } catch (error) {
    if (!(error instanceof TooLargeToCopy) && !(error instanceof Error && "syscall" in error)) throw error;
    throw new ProofmarkError("SNAPSHOT_FAILED", `A scratch copy could not be made: ${messageOf(error)}.`, {
      help: "Make both sides readable, move large ignored files away, and set TMPDIR to a folder that has room.",
      cause: error,
    });
  } finally {
    scratch.remove();
  }
}

async function prepare(options: SidesOptions, scratch: string): Promise<Sides> {
  const { check, testsFrom, lender, signal } = options;
  const lent = new Set(lender?.ignored.map((entry) => entry.replace(/\/$/, "")));
  const a = await stage(options.a, path.join(scratch, "a"), lent);
  const b = await stage(options.b, path.join(scratch, "b"), lent);
  const overlay = await (testsFrom === "a" ? layTestsOver(a, b, signal) : layTestsOver(b, a, signal));
  const differing = overlay.code.filter((file) => !isByProduct(file) && file !== check.junit);
  const folders = [options.a, options.b].flatMap((side) => ("folder" in side ? side.folder : []));
  const loan = loanFrom(lender, differing, folders);
  const isWithheld = (file: string) => loan.withheld.some((entry) => file === entry || isUnder(entry, file));
  const code = differing.filter((file) => !isWithheld(file));
  const outside = { origins: [...new Set([a.origin, b.origin, lender?.root ?? a.origin])], code };
  refuseLeaks(check, [a, b], outside);
  for (const side of ["a", "b"] as const) if ("folder" in options[side]) removeWithheld(loan, { a, b }[side].path);

  const root = path.join(scratch, "run", path.basename(lender?.root ?? a.origin));
  const layOut = ({ path: staged, installed, origin }: Stage): void => {
    fs.rmSync(path.dirname(root), { recursive: true, force: true });
    fs.cpSync(staged, root, { recursive: true, verbatimSymlinks: true, mode: fs.constants.COPYFILE_FICLONE });
    bringAlong(installed, origin, root, outside.origins);
    if (lender) bringAlong(loan.lent, lender.root, root, outside.origins);
    // So a fresh checkout can be compared with the folder in which the packages are installed.
    if (installed.length > 0 || loan.lent.some((entry) => INSTALLED.test(entry))) return;
    for (const other of [a, b]) bringAlong(other.installed, other.origin, root, outside.origins);
  };
  return {
    root,
    tests: overlay.tests,
    code,
    withheld: loan.withheld,
    notMeasured: [...caveatsOf(check, [a, b], code), ...loan.notMeasured],
    async run(side) {
      signal?.throwIfAborted();
      layOut({ a, b }[side]);
      return runIn(root, options, outside);
    },
  };
}

async function runIn(root: string, options: SidesOptions, outside: Outside): Promise<SideRun> {
  const { check, env: inherited = process.env, signal } = options;
  const env = redirected({ ...inherited, ...check.env }, outside.origins, root);
  const inCopy = { ...check, env: undefined };
  const folders = pythonFolders(inCopy, { root, env }, outside);
  const python = folders.length > 0 && { PYTHONPATH: [env.PYTHONPATH || [], folders].flat().join(path.delimiter) };
  return observe(await execute(inCopy, { root, env: { ...env, ...python }, signal }), root);
}

function isUnder(folder: string, file: string): boolean {
  return folder.endsWith("/") && file.startsWith(folder);
}
