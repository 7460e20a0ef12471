import { type Check, type ImportedCheck, type ImportOptions, importCheck } from "@proofmark/checks";
import { didYouMean, groupBy, ProofmarkError, shorten } from "@proofmark/core";

/** The results of the checks that `ID=PATH` entries name, by id. */
export async function importResults(
  entries: readonly string[],
  checks: readonly Check[],
  options: ImportOptions,
): Promise<Map<string, ImportedCheck>> {
  const requests = entries.map((entry) => parseEntry(entry, checks));
  const imported = new Map<string, ImportedCheck>();
  for (const [check, own] of groupBy(requests, (request) => request.check)) {
    const patterns = own.map(({ pattern }) => pattern);
    imported.set(check.id, await importCheck(check, patterns, options));
  }
  return imported;
}

function parseEntry(entry: string, checks: readonly Check[]): { check: Check; pattern: string } {
  // An id may hold an equals sign, as a path may.
  const [check] = checks.filter(({ id }) => entry.startsWith(`${id}=`)).sort((a, b) => b.id.length - a.id.length);
  const id = check?.id ?? entry.slice(0, Math.max(entry.indexOf("="), 0));
  const pattern = entry.slice(id.length + 1);
  if (id === "" || pattern === "") {
    throw new ProofmarkError("USAGE", `--results takes ID=PATH, not "${shorten(entry, 100)}".`, {
      help: "Name a check of the policy and a file, a folder or a glob, as in --results test=reports.",
    });
  }
  if (check) return { check, pattern };
  const ids = checks.map((one) => one.id);
  const known = ids.length > 0 ? `${didYouMean(id, ids)}Its checks are: ${ids.join(", ")}.` : "It has no checks.";
  throw new ProofmarkError("USAGE", `--results names "${shorten(id, 100)}", which is not a check of the policy.`, {
    help: `${known} The policy is read from the target, so merge a new check before you give it results.`,
  });
}
