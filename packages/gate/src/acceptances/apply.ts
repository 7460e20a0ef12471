import { type Finding, type NotMeasured, ProofmarkError, shorten } from "@proofmark/core";
import type { Change } from "@proofmark/diff-census";
import { isAcceptable } from "./acceptable";
import { type Acceptance, isAcceptanceFile, MAX_REASON_LENGTH, parseAcceptance } from "./format";

/** The acceptances that a change adds. One that the base already has was about another change. */
export class Acceptances {
  private readonly byId = new Map<string, { file: string; acceptance: Acceptance }>();
  private readonly unreadable: NotMeasured[] = [];

  static async of(change: Change): Promise<Acceptances> {
    const found = new Acceptances();
    for (const file of change.files) {
      const { oldPath, newPath } = file;
      // Git may take a new one for a rename of an old one, since they are much alike.
      if (newPath === null || newPath === oldPath || !isAcceptanceFile(newPath)) continue;
      const [before, after] = [await change.read(file, "base"), await change.read(file, "head")];
      if (
        before.status === "text" &&
        after.status === "text" &&
        before.id === after.id &&
        isAcceptanceFile(before.path)
      )
        continue;
      found.add(newPath, after.status === "text" ? after.text : "");
    }
    return found;
  }

  apply(findings: readonly Finding[]): Finding[] {
    return findings.map((finding) => {
      const acceptance = isAcceptable(finding) && !finding.excusedBy && this.byId.get(finding.id)?.acceptance;
      if (!acceptance) return finding;
      return { ...finding, excusedBy: { by: "acceptance", reason: shorten(acceptance.reason, MAX_REASON_LENGTH) } };
    });
  }

  /** Those that excuse nothing, so that nobody takes them for cover. */
  unused(findings: readonly Finding[]): NotMeasured[] {
    const used = new Set(findings.filter(({ excusedBy }) => excusedBy).map(({ id }) => id));
    const idle = [...this.byId].filter(([id]) => !used.has(id));
    const reason = "an acceptance that matches no finding here; delete it, or accept the finding as it is now";
    return [...this.unreadable, ...idle.map(([, { file }]) => ({ what: file, reason }))];
  }

  private add(file: string, text: string): void {
    try {
      const acceptance = parseAcceptance(Buffer.from(text), file);
      this.byId.set(acceptance.id, { file, acceptance });
    } catch (error) {
      if (!(error instanceof ProofmarkError)) throw error;
      this.unreadable.push({
        what: file,
        reason: `it excuses nothing. ${error.message}. ${error.help.replace(/\.$/, "")}`,
      });
    }
  }
}
