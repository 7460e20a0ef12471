import { type Change, type ChangedFile, pathOf, type Side } from "@proofmark/diff-census";
import { activeEntries, isHookFile, LAUNCHER, LAUNCHER_SOURCE, switchesHooksOff } from "@proofmark/hosts";
import type { PolicyEdit } from "./edit";

/** What a change does to Proofmark's own agent hooks. Other hooks and settings in the same files are not its concern. */
export async function hookEdits(change: Change): Promise<PolicyEdit[]> {
  const edits: PolicyEdit[] = [];
  for (const file of change.files) {
    const path = file.status === "renamed" ? (file.oldPath ?? "") : pathOf(file);
    if (path !== LAUNCHER && !isHookFile(path)) continue;
    const [before, after] = [
      await textOf(change, file, "base"),
      file.status === "renamed" ? "" : await textOf(change, file, "head"),
    ];
    const description = path === LAUNCHER ? launcherLoss(after) : await entryLoss(change, before, after);
    if (description) edits.push({ path, line: 1, subject: "hooks", value: after, description, loosens: true });
  }
  return edits;
}

function launcherLoss(after: string): string | undefined {
  if (after === "") return "the script that starts Proofmark's hooks was removed";
  // A formatter may have been over it.
  const plain = (text: string) => text.replace(/[\s"',;()]/g, "");
  return plain(after) === plain(LAUNCHER_SOURCE)
    ? undefined
    : "the script that starts Proofmark's hooks is not the one that `proofmark init` writes";
}

async function entryLoss({ trees }: Change, before: string, after: string): Promise<string | undefined> {
  const kept = new Set(activeEntries(after).map(({ event, entry }) => event + entry));
  const lost = activeEntries(before).filter(({ event, entry }) => !kept.has(event + entry));
  const isSwitchedOff = switchesHooksOff(after) && !switchesHooksOff(before);
  if (isSwitchedOff && (lost.length > 0 || (await trees?.base.read(LAUNCHER))))
    return "all hooks are switched off, Proofmark's among them";
  return lost.length > 0
    ? `Proofmark's hook for ${lost.map(({ event }) => event).join(", ")} was removed or edited`
    : undefined;
}

async function textOf(change: Change, file: ChangedFile, side: Side): Promise<string> {
  const content = side === "base" && file.status === "copied" ? undefined : await change.read(file, side);
  return content?.status === "text" ? content.text : "";
}
