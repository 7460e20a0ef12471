import { buildPrompts, criteriaBlock, NO_RULES, type PromptPart, type ShownFile } from "@proofmark/conformance";
import { ProofmarkError } from "@proofmark/core";
import { headReader, type Subject } from "./binding";
import type { ManifestFile } from "./documents";
import { criteriaOf } from "./hold";
import { type ReviewOptions, withManifest } from "./open";

export interface PromptOptions extends ReviewOptions {
  /** In characters. A longer change is split into parts. Default: no limit. */
  maxPromptLength?: number | undefined;
}

export interface ReviewPrompt {
  schemaVersion: 1;
  manifestPath: string;
  manifestSha256: string;
  /** The start of every part. */
  criteria: string;
  parts: { text: string; ruleIds: string[] }[];
}

/** What to put to a reviewer. Throws `NO_RULES` when there is nothing to ask. */
export function reviewPrompt(options: PromptOptions = {}): Promise<ReviewPrompt> {
  return withManifest(options, async (file, subject) => {
    const parts = await promptsFor(file, subject, options.maxPromptLength);
    return {
      schemaVersion: 1,
      manifestPath: file.file,
      manifestSha256: file.sha256,
      criteria: criteriaBlock(file.manifest),
      parts: parts.map(({ text, rules }) => ({ text, ruleIds: rules.map(({ id }) => id) })),
    };
  });
}

export async function promptsFor(
  file: ManifestFile,
  subject: Subject,
  maxLength: number | undefined,
): Promise<PromptPart[]> {
  const { manifest, sha256: manifestSha256 } = file;
  if (manifest.rules.length === 0) {
    const [gap] = manifest.coverageGaps;
    throw new ProofmarkError(
      "NO_RULES",
      `Nothing was reviewed: ${NO_RULES}${gap?.paths[0] ? ` (${gap.reason})` : ""}.`,
      {
        help: "Draft rules from your guides with `proofmark rules import`, or widen a registry's scope. A deleted file selects no rule.",
      },
    );
  }
  const { moved } = await criteriaOf(file, subject, [file.file]);
  if (moved) throw stale(`The tree has moved since ${file.file} was written: ${moved}.`);

  const { change } = subject.comparison;
  const read = headReader(change);
  const changed = new Map(change.files.map((one) => [one.newPath, one]));
  const files: ShownFile[] = [];
  for (const path of [...new Set(manifest.rules.flatMap(({ paths }) => paths))].sort()) {
    const one = changed.get(path);
    if (!one) throw stale(`${file.file} lists ${path}, which this change does not touch.`);
    const { added, deleted } = await change.lines(one);
    files.push({ path, status: one.status, text: await read(path), added: added.map(({ line }) => line), deleted });
  }
  return buildPrompts({ manifest, manifestSha256, files, maxLength });
}

function stale(message: string): ProofmarkError {
  return new ProofmarkError("MANIFEST_STALE", message, {
    help: "Write the manifest again, or name the change that it is for with --head, --staged or --diff.",
  });
}
