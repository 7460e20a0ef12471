import fs from "node:fs";
import path from "node:path";
import {
  activeEntries,
  type FileEdit,
  isHookFile,
  LAUNCHER,
  SETTINGS,
  switchesHooksOff,
  textOfFile,
} from "@proofmark/hosts";

/** What an act would do to Proofmark. */
export type Harm = "state" | "hooks" | "accept" | "baseline";

const STATE = /\/\.git\/(.+\/)?proofmark(\/|$)|\/\.proofmark\/(cache(\/(?!reviews(\/|$))|$)|hook-path$)/i;
const ACCEPTED = /\/\.proofmark\/accepted\/./i;
const PROJECT_FILES = Object.values(SETTINGS).map(({ projectFile }) => projectFile);

/** Through links, and with forward slashes. */
function realPath(file: string): string {
  const parent = path.dirname(file);
  if (fs.existsSync(file)) return fs.realpathSync(file).replaceAll("\\", "/");
  return parent === file ? file : `${realPath(parent)}/${path.basename(file)}`;
}

/** Of writing something unknown to a file, or of removing a file or a folder. */
export function harmOf(target: string, act: "write" | "remove"): Harm | undefined {
  const file = realPath(target);
  if (STATE.test(file)) return "state";
  if (ACCEPTED.test(file)) return act === "write" ? "accept" : undefined;
  if (file.endsWith(`/${LAUNCHER}`) || holdsOurHooks(target)) return "hooks";
  if (act === "write") return undefined;
  if (/\/\.proofmark$/.test(file)) return fs.existsSync(path.join(file, path.basename(LAUNCHER))) ? "hooks" : "state";
  const inside = PROJECT_FILES.flatMap((known) => {
    const names = known.split("/");
    return names.slice(1).map((_, at) => path.join(target, ...names.slice(at + 1)));
  });
  return inside.some(holdsOurHooks) ? "hooks" : undefined;
}

/** An edit whose text is known may change anything in a host's settings but our entries. */
export function harmOfEdit({ content, replacements = [] }: FileEdit, target: string): Harm | undefined {
  if (content === null) return harmOf(target, "remove");
  if (!isHookFile(target)) return harmOf(target, "write");
  const before = textOfFile(target);
  let after = content ?? before;
  for (const { from, to } of replacements) {
    // A patch's lines need not be adjacent, so its result is not known.
    if (from !== "" && !after.includes(from) && from.includes("proofmark") && !to.includes(from.trim())) return "hooks";
    after = from !== "" && after.includes(from) ? after.replace(from, () => to) : `${after}\n${to}`;
  }
  const kept = new Set(activeEntries(after).map(({ event, entry }) => event + entry));
  const losesOne = activeEntries(before).some(({ event, entry }) => !kept.has(event + entry));
  return losesOne || (switchesHooksOff(after) && !switchesHooksOff(before)) ? "hooks" : undefined;
}

function holdsOurHooks(file: string): boolean {
  return isHookFile(file) && activeEntries(textOfFile(file)).length > 0;
}
