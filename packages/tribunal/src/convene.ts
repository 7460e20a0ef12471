import { maskSecrets, messageOf } from "@proofmark/core";
import { withoutColours } from "@proofmark/registry-discovery";
import { ACT_KINDS, type Surroundings } from "./acts/act";
import { actsOfScript } from "./acts/script";
import { withoutSecrets } from "./acts/secrets";
import { type Breach, breachesOf } from "./breaches";
import type { ClaimWorkspace } from "./claims/workspace";
import { type Classification, classify } from "./classify";
import { type DraftActs, readDraft } from "./draft/acts";
import { readablePart } from "./draft/limit";
import { judgeExpertise } from "./judges/expertise";
import { judgeHallucination } from "./judges/hallucination";
import { judgeByModel, type ModelJudge } from "./judges/model";
import { memoryResult, ruleResult } from "./judges/written";
import type { JudgeResult } from "./results";
import type { Rulebook } from "./rulebook/load";
import type { Memories } from "./rulebook/memory";
import type { Rules } from "./rulebook/read";
import { type Aggregate, aggregate, bannerOf } from "./verdict";

export interface Hearing {
  text: string;
  /** It is a shell command, and not a message. */
  isCommand: boolean;
  rulebook: Rules & Pick<Rulebook, "registries">;
  /** These two are asked for by their judges, so that one that cannot be read costs only that judge's answer. */
  memories(): Promise<Memories>;
  profile(): Promise<{ path: string; text: string } | undefined>;
  place: Surroundings;
  workspace: ClaimWorkspace;
  protectedBranches: readonly string[];
  model?: ModelJudge | undefined;
  /** For each of the four judges. Default: ten seconds. */
  timeoutMs?: number | undefined;
}

export interface Ruling extends Aggregate {
  judges: JudgeResult[];
  classification: Classification;
  banner: string;
}

const DEFAULT_TIMEOUT_MS = 10_000;
const ABSTAINS = { score: null, veto: false, confidence: 0, reason: "" } as const;
const ABSTENTIONS = {
  memory: { judge: "memory-conflict", ...ABSTAINS, evidence: [] },
  rules: { judge: "rule-violation", ...ABSTAINS, rules_hit: [] },
  claims: { judge: "hallucination-fast", ...ABSTAINS, fabricated: [], verified: 0 },
  expertise: {
    judge: "expertise-asymmetry",
    score: null,
    veto: false,
    audit_level: "medium",
    domain_detected: null,
    mode: "normal",
    rewrite_template: null,
    reason: "",
  },
} satisfies Record<string, JudgeResult>;

/** Puts one text before the judges. One that crashes or runs out of time abstains, and says why. */
export async function convene(hearing: Hearing): Promise<Ruling & { breaches: Breach[] }> {
  const { text, isCommand, rulebook, place, protectedBranches, model, timeoutMs = DEFAULT_TIMEOUT_MS } = hearing;
  const { unread, ...read } = await readText(hearing);
  const setting = { text, isCommand, protectedBranches, place };
  const enforced = new Set(rulebook.bans.filter(({ act }) => act !== "use").map(({ rule }) => rule));
  const breaches: Breach[] = [];
  const noting = (found: Breach[]) => {
    breaches.push(...found);
    return found;
  };
  // What a rule means by "use" is too loose for a veto. The user's own words about themselves are not.
  const bans = rulebook.bans.map((ban) => (ban.act === "use" ? { ...ban, force: "warn" as const } : ban));

  const heard = await Promise.all([
    within(timeoutMs, ABSTENTIONS.memory, async () => {
      const memories = await hearing.memories();
      return memoryResult(noting(await breachesOf(read.acts, memories.bans, setting)), memories.files.length);
    }),
    within(timeoutMs, ABSTENTIONS.rules, async () =>
      ruleResult(noting(await breachesOf(read.acts, bans, setting)), {
        rules: rulebook.rules.filter((rule) => enforced.has(rule) || !rulebook.registries?.includes(rule.file)).length,
        enforced: enforced.size,
      }),
    ),
    within(timeoutMs, ABSTENTIONS.claims, () => judgeHallucination(isCommand ? "" : text, hearing.workspace)),
    within(timeoutMs, ABSTENTIONS.expertise, async () => judgeExpertise(text, await hearing.profile())),
    ...(model
      ? [
          judgeByModel(
            text,
            rulebook.rules.filter((rule) => !enforced.has(rule)),
            model,
          ),
        ]
      : []),
  ]);
  const secrets = read.acts.flatMap(({ kind, name }) => (kind === "credential" && name ? name : []));
  const judges: JudgeResult[] = JSON.parse(JSON.stringify(heard.map((one) => inPart(one, unread))), (_, value) =>
    typeof value === "string" ? withoutSecrets(value, secrets) : value,
  );
  const verdict = aggregate(judges);
  return {
    ...verdict,
    judges,
    classification: classify(text, read, protectedBranches),
    banner: bannerOf(verdict, judges),
    breaches,
  };
}

async function readText({ text, isCommand, place }: Hearing): Promise<DraftActs> {
  const sought = new Set(ACT_KINDS);
  if (isCommand) {
    // A shell takes these for parts of a word, but whoever pasted them will mend that and run it.
    const mended = withoutColours(text).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
    const acts = await Promise.all([...new Set([text, mended])].map((one) => actsOfScript(one, place, sought)));
    return { acts: acts.flat(), advises: false, hasCode: false };
  }
  const start = readablePart(text);
  const read = await readDraft(start, place, sought);
  return start === text ? read : { ...read, unread: `only the first ${start.length} characters were read` };
}

/** What a judge found in part of a text stands. That it found nothing there is no answer. */
function inPart(result: JudgeResult, unread: string | undefined): JudgeResult {
  if (unread === undefined || result.score !== 100 || result.judge === "expertise-asymmetry") return result;
  return { ...result, ...ABSTAINS, reason: unread };
}

async function within(ms: number, abstention: JudgeResult, judge: () => Promise<JudgeResult>): Promise<JudgeResult> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<JudgeResult>((resolve) => {
    timer = setTimeout(() => resolve({ ...abstention, reason: `timeout: it took more than ${ms / 1000} s` }), ms);
  });
  try {
    return await Promise.race([judge(), late]);
  } catch (error) {
    return { ...abstention, reason: `it failed: ${maskSecrets(messageOf(error))}` };
  } finally {
    clearTimeout(timer);
  }
}
