import { blocks, type Finding, type NotMeasured, orderFindings } from "@proofmark/core";
import {
  type CitedDocument,
  CONFIG_FILE,
  checkLiveness,
  citationFindings,
  classifySource,
  type ProbeOptions,
  type SourceClass,
  type VerificationConfig,
} from "@proofmark/verification";
import type { RepositoryOptions } from "../open";
import { today } from "../today";
import { type Library, selectDocuments, withLibrary } from "./citation-documents";
import { faultsOf, readDocument } from "./citation-reading";

export interface CitationOptions extends RepositoryOptions, ProbeOptions {
  signal?: AbortSignal;
  /** Files, folders or globs, in place of the configured ones. They are checked even where the check is off. */
  paths?: readonly string[];
  /** Ask each address whether its page exists. Nothing else here uses the network. */
  live?: boolean;
  /** Today, as YYYY-MM-DD. Default: today in UTC. */
  asOf?: string;
  progress?: (status: string) => void;
}

export interface CitationReport {
  schemaVersion: 1;
  verdict: "pass" | "blocked";
  findings: Finding[];
  enabled: boolean;
  /** Where documents were looked for. Empty for the usual folders. */
  paths: string[];
  /** Those that were read. */
  documents: string[];
  /** Links to web addresses, by their tier. */
  links: Record<SourceClass["tier"], number>;
  /** With `live`: how many different addresses answered. */
  alive?: number;
  notMeasured: NotMeasured[];
}

/** Holds whole documents to citation discipline. */
export async function checkCitations(options: CitationOptions = {}): Promise<CitationReport> {
  const asOf = today(options.asOf);
  return withLibrary(options, (library) => judge(library, { ...options, asOf }));
}

async function judge(library: Library, options: CitationOptions & { asOf: string }): Promise<CitationReport> {
  const { paths: named = [], asOf } = options;
  const { settings } = library;
  const { selected, notMeasured } = await selectDocuments(library, named);
  const documents: CitedDocument[] = [];
  for (const { path, read } of selected) documents.push(await readDocument(path, read, settings));
  const faults = await Promise.all(documents.map((document) => faultsOf(document, settings, asOf, library.source)));
  const live = options.live ? await checkLiveness(documents, options) : undefined;
  const all = [...faults.flat(), ...(live?.faults ?? [])];
  const findings = orderFindings(citationFindings(all, settings.escape_comment_pattern));
  const isOff = !settings.enabled && named.length === 0;
  return {
    schemaVersion: 1,
    verdict: findings.some(blocks) ? "blocked" : "pass",
    findings,
    enabled: settings.enabled,
    paths: named.length > 0 ? [...named] : settings.paths,
    documents: documents.filter(({ wasRead }) => wasRead).map(({ path }) => path),
    links: countLinks(documents, settings),
    ...(live && { alive: live.alive }),
    notMeasured: [
      ...(isOff ? [{ what: "citations", reason: `citation_discipline is off in ${CONFIG_FILE}` }] : []),
      ...notMeasured,
      ...documents.flatMap((document) => [...document.notMeasured, ...strayEscapes(document)]),
      ...(live?.notMeasured ?? []),
      ...(!live && documents.some(({ citations }) => citations.length > 0)
        ? [{ what: "whether the links are alive", reason: "that needs --live" }]
        : []),
    ],
  };
}

function strayEscapes({ path, strayEscapes: lines }: CitedDocument): NotMeasured[] {
  return lines.map((line) => ({ what: `${path}:${line}`, reason: "an escape with no link on its line or the next" }));
}

function countLinks(
  documents: readonly CitedDocument[],
  { sources }: VerificationConfig["citation_discipline"],
): CitationReport["links"] {
  const links = { primary: 0, regulator: 0, secondary: 0, unclassified: 0, local: 0 };
  for (const { url } of documents.flatMap(({ citations }) => citations)) links[classifySource(url, sources).tier]++;
  return links;
}
