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

export type Action = { command: string } | { edits: readonly Edit[] };

const NEEDS_NO_SPEC = /\.(md|mdx|txt|rst)$|^\./i;

/** The bans that a tool call would surely break. */
export async function judgeAction(
  action: Action,
  { bans, protectedBranches }: Guard,
  place: Surroundings,
): Promise<Breach[]> {
  const sought = new Set(bans.map(({ act }) => act));
  const isCommand = "command" in action;
  const acts = isCommand
    ? await actsOfScript(action.command, place, sought)
    : await actsOfEdits(action.edits, place, sought);
  const text = isCommand ? action.command : action.edits.map((edit) => `${edit.path} ${edit.text}`).join("\n");
  return (await breachesOf(acts, bans, { text, isCommand, protectedBranches, place })).filter(
    ({ force }) => force !== "warn",
  );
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
