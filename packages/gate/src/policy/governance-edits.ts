import { type FileRole, ProofmarkError, shorten } from "@proofmark/core";
import { type Change, type ChangedFile, pathOf, type Side } from "@proofmark/diff-census";
import { type OkrAction, okrActions, PERSONAS, roundsAllowed } from "@proofmark/verification";
import type { PolicyEdit } from "./edit";

const PACKS = Object.values(PERSONAS).map(({ pack }) => `/${pack}`);
const OKR_FILE = /(^|\/)okrs\/[^/]+\/okr\.yaml$/;
const SAMPLES: readonly FileRole[] = ["test", "fixture", "snapshot", "vendored"];

type Action = OkrAction & { tier: string };

/** What a change does to the prompt packs and the governance tiers that self-review obeys. A mesh may be in a subfolder. */
export async function governanceEdits(change: Change): Promise<PolicyEdit[]> {
  const edits: PolicyEdit[] = [];
  for (const file of change.files) {
    const from = file.status === "copied" ? null : file.oldPath;
    // A renamed file's role is that of its new place.
    if (SAMPLES.includes(file.role) && file.status !== "renamed") continue;
    if (isPack(from) || isPack(file.newPath)) edits.push(...(await packEdits(change, file, isPack(from))));
    if (from !== null && OKR_FILE.test(from)) edits.push(...(await tierEdits(change, file)));
  }
  return edits;
}

function isPack(path: string | null): boolean {
  return path !== null && PACKS.some((pack) => `/${path}`.endsWith(pack));
}

async function packEdits(change: Change, file: ChangedFile, existed: boolean): Promise<PolicyEdit[]> {
  const [before, after] = [await textOf(change, file, "base"), await textOf(change, file, "head")];
  if (file.status === "modified" && after !== undefined && before === after) return [];
  const verb = !existed
    ? "added"
    : file.status === "renamed"
      ? `moved from ${file.oldPath}`
      : file.newPath
        ? "edited"
        : "deleted";
  const description = `a prompt pack was ${verb}`;
  return [{ path: pathOf(file), line: 1, subject: "prompt pack", value: after ?? null, description, loosens: existed }];
}

async function tierEdits(change: Change, file: ChangedFile): Promise<PolicyEdit[]> {
  const path = pathOf(file);
  const [oldText, text] = [
    await textOf(change, file, "base"),
    OKR_FILE.test(file.newPath ?? "") ? await textOf(change, file, "head") : "",
  ];
  const before = actionsIn(oldText);
  const after = actionsIn(text);
  if (!before) return oldText === undefined ? tierLines(change, file) : [];
  const governed = before.filter(({ tier }) => tier !== "");
  if (!after) {
    const description = "its governance tiers can no longer be read";
    return governed.length > 0
      ? [{ path, line: 1, subject: "tiers", value: text ?? null, description, loosens: true }]
      : [];
  }
  return before.flatMap((old): PolicyEdit[] => {
    const now = sameAs(old, after, "runId") ?? sameAs(old, after, "id");
    if ((now?.tier ?? "") === old.tier) return [];
    const subject = `the governance tier of ${shorten(String(old.runId ?? old.id), 60)}`;
    if (!now)
      return [
        {
          path,
          line: old.line,
          side: "base",
          subject,
          value: null,
          description: `${subject} was removed`,
          loosens: false,
        },
      ];
    const description = `${subject} went from ${shorten(old.tier || "none", 60)} to ${shorten(now.tier || "none", 60)}`;
    const loosens = roundsAllowed(now.tier) > roundsAllowed(old.tier);
    return [{ path, line: now.line, subject, value: now.tier, description, loosens }];
  });
}

function sameAs(old: Action, actions: readonly Action[], key: "runId" | "id"): Action | undefined {
  return old[key] == null ? undefined : actions.find((action) => action[key] === old[key]);
}

/** Only the first action of a run counts, and none that has no name. Undefined when the file cannot be read. */
function actionsIn(text: string | undefined): Action[] | undefined {
  if (text === undefined) return undefined;
  try {
    const written = okrActions(text, "okr.yaml") ?? [];
    const actions = written.map((action) => ({ ...action, tier: action.tier?.trim().toLowerCase() ?? "" }));
    return actions.filter((action) => sameAs(action, actions, action.runId == null ? "id" : "runId") === action);
  } catch (error) {
    if (error instanceof ProofmarkError) return undefined;
    throw error;
  }
}

/** A patch without the whole file shows only that a tier's line was replaced. */
async function tierLines(change: Change, file: ChangedFile): Promise<PolicyEdit[]> {
  const lines = await change.lines(file);
  const [added = [], deleted = []] = [lines.added, lines.deleted].map((side) =>
    side.filter(({ text }) => /^[^#]*\bgovernance[-_ ]?tier\b/i.test(text)),
  );
  if (!added[0] || deleted.length === 0) return [];
  const description = "a governance tier's line was edited, in a patch that does not hold the whole file";
  return [
    {
      path: pathOf(file),
      line: added[0].line,
      subject: "tiers",
      value: added.map(({ text }) => text),
      description,
      loosens: true,
    },
  ];
}

async function textOf(change: Change, file: ChangedFile, side: Side): Promise<string | undefined> {
  const content = await change.read(file, side);
  return content.status === "text" ? content.text : undefined;
}
