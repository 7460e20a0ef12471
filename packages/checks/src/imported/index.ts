import fs from "node:fs";
import path from "node:path";
import { counted, messageOf, type NotMeasured, shorten } from "@proofmark/core";
import type { Comparison, Repository } from "@proofmark/diff-census";
import type { Check } from "../definition";
import { reportedNothing } from "../execute";
import type { CheckResult } from "../result";
import { isAffected, resultOf, UNAFFECTED } from "../selection";
import { search } from "./find";
import { isEarlierAttempt, outcomeOf } from "./outcome";
import { type Provenance, provenanceIn } from "./provenance";
import { appearanceOf, type ResultFile, readResultFile } from "./read";

export interface ImportOptions {
  comparison: Comparison;
  repository?: Repository | undefined;
  /** What relative patterns count from. Default: the current folder. */
  cwd?: string | undefined;
  signal?: AbortSignal | undefined;
}

export interface ImportedCheck {
  result: CheckResult;
  notMeasured: NotMeasured[];
  /** Files and folders in the worktree that came with the results, and are no part of the code. */
  downloads: string[];
}

/** A check's result from the JUnit and SARIF files that `patterns` stand for. It runs nothing and writes nothing. */
export async function importCheck(
  check: Check,
  patterns: readonly string[],
  options: ImportOptions,
): Promise<ImportedCheck> {
  const intake = new Intake(await provenanceIn(options.comparison, options.repository), options);
  for (const pattern of new Set(patterns)) await intake.add(pattern);
  const { files, faults, gaps, downloads, isEmpty } = intake;
  // A pipeline that filters its jobs by path, as the check does, has nothing to upload.
  if (isEmpty && !isAffected(check, options.comparison.change))
    return { result: resultOf(check, UNAFFECTED), notMeasured: [], downloads: [] };
  const result = resultOf(check, outcomeOf(files, faults, check.resultFiles));
  return { result, notMeasured: [...gaps, ...limitsOf(check, result)], downloads: [...downloads] };
}

class Intake {
  readonly files: ResultFile[] = [];
  readonly faults: string[] = [];
  readonly gaps: NotMeasured[] = [];
  readonly downloads = new Set<string>();
  isEmpty = true;
  /** Whether each file on disk was taken for a report, so that naming one twice does not make up for a missing one. */
  private readonly seen = new Map<string, boolean>();

  constructor(
    private readonly provenance: Provenance,
    private readonly options: ImportOptions,
  ) {}

  async add(pattern: string): Promise<void> {
    const shown = shorten(pattern, 200);
    try {
      const { files, isNamed, links } = search(pattern, path.resolve(this.options.cwd ?? "."));
      for (const link of links) this.passOver(link, "a link to a folder, inside the results, is not followed");
      let reports = 0;
      for (const file of files) {
        this.options.signal?.throwIfAborted();
        const real = fs.existsSync(file) ? fs.realpathSync.native(file) : file;
        const isReport = this.seen.get(real) || (await this.take(file, isNamed));
        this.seen.set(real, isReport);
        if (isReport && !isEarlierAttempt(file)) reports++;
      }
      if (reports > 0) this.isEmpty = false;
      else this.faults.push(`${shown} ${files.length > 0 ? "holds no JUnit or SARIF file" : "matches no file"}`);
    } catch (error) {
      this.options.signal?.throwIfAborted();
      this.isEmpty = false;
      this.faults.push(`${shown} cannot be read: ${messageOf(error)}`);
    }
  }

  /** Whether the file is a report, sound or not. */
  private async take(file: string, isNamed: boolean): Promise<boolean> {
    const name = this.provenance.nameOf(file);
    const appearance = isNamed ? "report" : appearanceOf(file);
    if (await this.provenance.isTracked(file)) {
      if (appearance === "report") this.faults.push(`${name} is tracked by git, so the change could have written it`);
      return appearance === "report";
    }
    if (appearance === "other-xml") this.passOver(file, "it is XML among the results, and not JUnit");
    if (appearance === "other" || appearance === "other-xml") return false;
    try {
      const root = this.options.repository?.root;
      const read = await readResultFile(file, { name, root, mayBeOther: appearance === "doubtful" });
      if (!read) return false;
      this.files.push(read);
      this.inspect(read, root);
    } catch (error) {
      // Bazel leaves a broken report for a try that crashed, and the last try has its own.
      if (!isEarlierAttempt(file)) this.faults.push(messageOf(error));
    }
    const download = await this.provenance.downloadOf(file);
    if (download) this.downloads.add(download);
    return true;
  }

  private inspect(file: ResultFile, root: string | undefined): void {
    if (file.format === "junit") {
      const silent = root && file.report.cases.find((one) => one.status === "passed" && reportedNothing(one, root));
      if (silent) this.faults.push(`${silent.file} ended before it reported any of its tests`);
    } else if (file.log.finished) {
      for (const { path: what = file.path, message } of file.log.failures)
        this.gaps.push({ what, reason: `${file.path} says: ${shorten(message, 200)}` });
      const warnings = file.log.results.filter(({ level, suppressed }) => level === "warning" && !suppressed);
      if (warnings.length > 0)
        this.gaps.push({
          what: `${counted(warnings.length, "warning")} in ${file.path}`,
          reason: "only errors fail a check",
        });
    }
  }

  private passOver(file: string, reason: string): void {
    this.gaps.push({ what: this.provenance.nameOf(file), reason });
  }
}

function limitsOf({ id, resultFiles, baseTests }: Check, { imported = [], tests }: CheckResult): NotMeasured[] {
  if (imported.length === 0) return [];
  const limits = [
    {
      what: `whether the results of check ${id} are about this tree`,
      reason: "they were imported, and nothing binds the files to a tree",
    },
    tests &&
      baseTests !== false && {
        what: `the base's tests, in check ${id}`,
        reason: "its results were imported, so they were not rerun",
      },
    resultFiles === undefined && {
      what: `whether every job of check ${id} sent its results`,
      reason: "it sets no `resultFiles`",
    },
  ];
  return limits.flatMap((limit) => limit || []);
}
