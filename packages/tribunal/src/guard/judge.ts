import type { Act, Surroundings } from "../acts/act";
import { actsOfContent } from "../acts/content";
import { actsOfScript } from "../acts/script";
import { type Breach, breachesOf } from "../breaches";
import type { Guard } from "./compile";

/** Its path counts from the repository's root, and its text is null when the file is deleted. */
interface Edit {
  path: string;
  text: string | null;
}

export type Action = { command: string } | { edits: readonly Edit[] } | { reads: readonly string[] };

const NEEDS_NO_SPEC = /\.(md|mdx|txt|rst)$|^\./i;

/** The bans that a tool call would surely break. */
export async function judgeAction(
  action: Action,
  { bans, protectedBranches }: Guard,
  place: Surroundings,
): Promise<Breach[]> {
  const sought = new Set(bans.map(({ act }) => act));
  const isCommand = "command" in action;
  const { acts, text } = await readAction(action, place, sought);
  return (await breachesOf(acts, bans, { text, isCommand, protectedBranches, place })).filter(
    ({ force }) => force !== "warn",
  );
}

async function readAction(
  action: Action,
  place: Surroundings,
  sought: ReadonlySet<string>,
): Promise<{ acts: Act[]; text: string }> {
  if ("command" in action) return { acts: await actsOfScript(action.command, place, sought), text: action.command };
  if ("reads" in action) {
    const acts = action.reads.map((name): Act => ({ kind: "path", match: `reading ${name}`, name, access: "read" }));
    return { acts, text: action.reads.join("\n") };
  }
  const text = action.edits.map((edit) => `${edit.path} ${edit.text}`).join("\n");
  return { acts: await actsOfEdits(action.edits, place, sought), text };
}

async function actsOfEdits(edits: readonly Edit[], place: Surroundings, sought: ReadonlySet<string>): Promise<Act[]> {
  const acts: Act[] = [];
  for (const { path, text } of edits) {
    const match = `${text === null ? "deleting" : "editing"} ${path}`;
    acts.push({ kind: "path", match, name: path, access: text === null ? "delete" : "write" });
    if (!NEEDS_NO_SPEC.test(path)) acts.push({ kind: "no-spec", match: `${match} with no approved spec`, name: path });
    if (text && !path.startsWith("../")) acts.push(...(await actsOfContent({ text, paths: [path] }, place, sought)));
  }
  return acts;
}
