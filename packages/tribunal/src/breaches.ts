import { type Act, PROTECTED, type Surroundings } from "./acts/act";
import { follows, isIndirect, runs } from "./acts/invocation";
import { pathMatches } from "./acts/path-match";
import { withoutSecrets } from "./acts/secrets";
import { type Ban, FORCES, type Force } from "./rulebook/ban";
import { comesUp } from "./rulebook/topics";

/** An act, and a written rule that forbids it. */
export interface Breach {
  ban: Ban;
  force: Force;
  /** With secrets and personal data masked. */
  match: string;
}

export interface Setting {
  /** What is being judged, for the bans that hold only on a topic. */
  text: string;
  isCommand: boolean;
  protectedBranches: readonly string[];
  place: Surroundings;
}

const APPROVED = /^\W*(status|estado)\W{1,8}(approved|accepted|aprobad[oa]|in.progress)\b/im;

/** The most forceful first, and one for each rule and act. */
export async function breachesOf(acts: readonly Act[], bans: readonly Ban[], setting: Setting): Promise<Breach[]> {
  const hidden = acts.flatMap(({ kind, name }) =>
    (kind === "credential" || kind === "personal-data") && name ? name : [],
  );
  const breaches: Breach[] = [];
  for (const ban of bans) {
    const broken = acts.filter((act) => act.kind === ban.act && covers(ban, act, setting));
    const act = broken.find(({ isDoubtful }) => !isDoubtful) ?? broken[0];
    if (!act || (ban.topics && !comesUp(ban.topics, setting.text))) continue;
    if (act.kind === "no-spec" && act.name !== undefined && !(await lacksSpec(ban, act.name, setting.place))) continue;
    // Nothing softens a rule about credentials, short of doubt that it is one.
    const force = ban.act === "credential" ? "veto" : ban.force;
    breaches.push({ ban, force: act.isDoubtful ? "warn" : force, match: withoutSecrets(act.match, hidden) });
  }
  const distinct = new Map<string, Breach>();
  for (const breach of breaches.sort((a, b) => FORCES.indexOf(a.force) - FORCES.indexOf(b.force))) {
    const key = JSON.stringify([breach.ban.rule.file, breach.ban.rule.lines, breach.match]);
    if (!distinct.has(key)) distinct.set(key, breach);
  }
  return [...distinct.values()];
}

function covers(ban: Ban, act: Act, { protectedBranches, isCommand }: Setting): boolean {
  const { name = "", branch } = act;
  const spelledOut = (names: readonly string[]) =>
    names.flatMap((one) => (one === PROTECTED ? protectedBranches : one));
  const isAmong = (globs: readonly string[]) =>
    branch === PROTECTED ||
    (branch !== undefined && spelledOut(globs).some((glob) => pathMatches(glob.replace(/\*$/, "**"), branch, true)));
  if ((ban.branches && !isAmong(ban.branches)) || (ban.exceptBranches && isAmong(ban.exceptBranches))) return false;
  if (act.kind === "force-push") return !(ban.exceptLease && act.withLease);
  if (act.kind === "credential") return !act.isPrivate || (isCommand && Boolean(ban.inCommands));
  if (act.isRebase) return ban.branches !== undefined;
  if (act.kind === "package-manager" && isExcepted(ban, act, name)) return false;
  if (act.kind === "command") {
    const { words = [], prefix } = ban;
    return (
      runs({ words: act.words ?? [], prefix: act.prefix }, { words, prefix }) && !isExcepted(ban, act, words[0] ?? "")
    );
  }
  if (act.kind === "path")
    return Boolean(ban.access?.some((one) => one === act.access) && ban.names?.some((glob) => pathMatches(glob, name)));
  if (act.kind === "use")
    return Boolean(ban.names?.some((thing) => `${name.replace(/\.$/, "")} `.startsWith(`${thing} `)));
  return act.kind === "no-spec" || ban.names?.includes(name) !== false;
}

function isExcepted({ except = [], isDirect }: Ban, { words = [], prefix }: Act, program: string): boolean {
  const given = { words, prefix };
  return except.some((way) => follows(given, way, program)) || Boolean(isDirect && isIndirect(given, program));
}

/** Work on `path` that does not say it has no spec lacks one only where the project says where specs live. */
async function lacksSpec({ names: folders = [] }: Ban, path: string, place: Surroundings): Promise<boolean> {
  if (folders.length === 0 || folders.some((folder) => pathMatches(folder, path))) return false;
  const specs = await Promise.all(folders.map((folder) => place.documentsIn(folder)));
  return !specs.flat().some((text) => APPROVED.test(text));
}
