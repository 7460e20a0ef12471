import fs from "node:fs/promises";
import path from "node:path";
import { together, unwritable, writeFileAtomic } from "@proofmark/core";
import type { Report } from "../report";
import type { Failure } from "./forge";
import { type Format, type FormatOptions, formatFailure, formatReport } from "./formats";

/** GitHub drops a step's whole summary when it is larger. */
const SUMMARY_BYTES = 2 ** 20;

type Render = (format: Format, options: FormatOptions) => string;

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
    await together([...files.map(clear), summary && fs.appendFile(summary, "").catch(refusing(summary))]);
  }

  /** Returns a sentence for whatever had to be left out altogether. */
  async write(report: Report): Promise<string[]> {
    const render: Render = (format, options) => formatReport(report, format, options);
    // The summary cannot be taken back, so it comes last.
    await this.#writeOutputs(render);
    return this.#appendSummary(render);
  }

  /** Replaces whatever was written of a verdict. Never throws: this failure matters more than a second one. */
  async fail(failure: Failure): Promise<void> {
    const render: Render = (format, options) => formatFailure(failure, format, options);
    await this.prepare().catch(() => {});
    await Promise.allSettled([this.#writeOutputs(render), this.#appendSummary(render)]);
  }

  async #writeOutputs(render: Render): Promise<void> {
    await together(this.#to.outputs.map(({ format, file }) => put(file, render(format, this.#options))));
  }

  async #appendSummary(render: Render): Promise<string[]> {
    const { summary } = this.#to;
    if (!summary) return [];
    const used = (await fs.stat(summary).catch(() => undefined))?.size ?? 0;
    const gap = used > 0 ? "\n\n" : "";
    const maxBytes = SUMMARY_BYTES - 1 - used - gap.length;
    const text = render("markdown", { maxBytes });
    if (Buffer.byteLength(text) > maxBytes)
      return ["The job summary is at GitHub's limit of 1 MiB, so the report is not in it."];
    await fs.appendFile(summary, gap + text).catch(refusing(summary));
    return [];
  }
}

/** Leaves no placeholder, which would be a part of the worktree that is about to be judged. */
async function clear(file: string): Promise<void> {
  // Opening a pipe would end its reader's input.
  if (await isStream(file)) return fs.access(file, fs.constants.W_OK).catch(refusing(file));
  await put(file, "");
  await fs.rm(file).catch(refusing(file));
}

async function put(file: string, text: string): Promise<void> {
  if (await isStream(file)) return fs.appendFile(file, text).catch(refusing(file));
  // The change, or a command of its own, could have left a link here that leads to any file.
  if ((await fs.lstat(file).catch(() => undefined))?.isSymbolicLink()) await fs.rm(file).catch(refusing(file));
  await writeFileAtomic(file, text);
}

/** A pipe, a device, or a name for an open descriptor. It is written to, and never replaced. */
async function isStream(file: string): Promise<boolean> {
  if (/^\/(?:dev\/(?:fd\/)?[^/]+|proc\/.+)$/.test(path.resolve(file))) return true;
  const found = await fs.lstat(file).catch(() => undefined);
  return found !== undefined && (found.isFIFO() || found.isCharacterDevice());
}

function refusing(file: string): (cause: unknown) => never {
  return (cause) => {
    throw unwritable(file, cause, "Name a file that you may write to, in --output or in GITHUB_STEP_SUMMARY.");
  };
}
