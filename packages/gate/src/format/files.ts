import fs from "node:fs/promises";
import { messageOf, ProofmarkError, writeFileAtomic } from "@proofmark/core";
import type { Report } from "../report";
import type { Failure } from "./forge";
import { type Format, type FormatOptions, formatFailure, formatReport } from "./formats";

/** GitHub drops a step's whole summary when it is larger. */
const SUMMARY_BYTES = 2 ** 20;

interface Destinations {
  outputs: readonly { format: Format; file: string }[];
  /** GitHub's job summary, to which the Markdown is appended. */
  summary?: string | undefined;
  /** A file that the run itself will write. It is only prepared. */
  attestation?: string | undefined;
}

/** The files that one run's report goes to. */
export class ReportFiles {
  readonly #to: Destinations;
  readonly #options: FormatOptions;

  constructor(destinations: Destinations, options: FormatOptions = {}) {
    this.#to = destinations;
    this.#options = options;
  }

  /** Proves that each can be written, and removes an earlier run's, so that even a killed run leaves none behind. */
  async prepare(): Promise<void> {
    const { outputs, summary, attestation } = this.#to;
    const files = [...outputs.map(({ file }) => file), ...(attestation ? [attestation] : [])];
    await all([...files.map(clear), summary && fs.appendFile(summary, "").catch(unwritable(summary))]);
  }

  write(report: Report): Promise<void> {
    return this.#fill((format, options) => formatReport(report, format, options));
  }

  /** Never throws: the failure that is being told matters more than a second one. */
  async fail(failure: Failure): Promise<void> {
    await this.#fill((format, options) => formatFailure(failure, format, options)).catch(() => {});
  }

  async #fill(render: (format: Format, options: FormatOptions) => string): Promise<void> {
    const { outputs, summary } = this.#to;
    await all(outputs.map(({ format, file }) => writeFileAtomic(file, render(format, this.#options))));
    if (!summary) return;
    const used = (await fs.stat(summary).catch(() => undefined))?.size ?? 0;
    const gap = used > 0 ? "\n\n" : "";
    const maxBytes = SUMMARY_BYTES - 1 - used - gap.length;
    const text = render("markdown", { maxBytes });
    if (Buffer.byteLength(text) <= maxBytes) await fs.appendFile(summary, gap + text).catch(unwritable(summary));
  }
}

/** Leaves no placeholder, which would be a part of the worktree that is about to be judged. */
async function clear(file: string): Promise<void> {
  const target = await fs.stat(file).catch(() => undefined);
  // Opening a pipe would end its reader's input.
  if (target && !target.isFile() && !target.isDirectory())
    return fs.access(file, fs.constants.W_OK).catch(unwritable(file));
  await writeFileAtomic(file, "");
  if ((await fs.lstat(file)).isFile()) await fs.rm(file);
}

/** Lets every write end before it reports the first that failed. */
async function all(work: readonly unknown[]): Promise<void> {
  for (const result of await Promise.allSettled(work)) if (result.status === "rejected") throw result.reason;
}

function unwritable(file: string): (cause: NodeJS.ErrnoException) => never {
  return (cause) => {
    throw new ProofmarkError("FILE_UNWRITABLE", `Cannot write ${file}: ${cause.code ?? messageOf(cause)}.`, {
      help: "Name a file that you may write to, in --output or in GITHUB_STEP_SUMMARY.",
      cause,
    });
  };
}
