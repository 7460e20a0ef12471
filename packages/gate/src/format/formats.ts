import { printable } from "@proofmark/core";
import type { Report } from "../report";
import type { TextOptions } from "./findings";
import { type Failure, inert, inertJson } from "./forge";
import { formatGithub, githubFailure } from "./github";
import { formatGitlab, gitlabFailure } from "./gitlab";
import { formatMarkdown, type MarkdownOptions, markdownFailure } from "./markdown";
import { formatText } from "./report";
import { formatSarif, type SarifOptions, sarifFailure } from "./sarif";

export const FORMATS = ["text", "json", "markdown", "sarif", "github", "gitlab"] as const;

export type Format = (typeof FORMATS)[number];
export type FormatOptions = TextOptions & MarkdownOptions & SarifOptions;

interface Writer {
  report(report: Report, options: FormatOptions): string;
  failure(failure: Failure, options: FormatOptions): string;
}

const WRITERS: Readonly<Record<Format, Writer>> = {
  text: {
    report: formatText,
    failure: ({ code, message, help }) => inert(`error[${code}]: ${printable(message)}\nhelp: ${printable(help)}\n`),
  },
  json: { report: inertJson, failure: ({ code, message, help }) => inertJson({ error: { code, message, help } }) },
  markdown: { report: formatMarkdown, failure: markdownFailure },
  sarif: { report: formatSarif, failure: sarifFailure },
  github: { report: formatGithub, failure: githubFailure },
  gitlab: { report: formatGitlab, failure: gitlabFailure },
};

export function formatReport(report: Report, format: Format, options: FormatOptions = {}): string {
  return WRITERS[format].report(report, options);
}

/** What stands in a report's place when there is no verdict. It never reads as a pass. */
export function formatFailure(failure: Failure, format: Format, options: FormatOptions = {}): string {
  return WRITERS[format].failure(failure, options);
}
