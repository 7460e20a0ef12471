import { plain } from "../outline";
import type { Refuse } from "../refuse";
import { ESCALATION_ACTIONS, REPORT_VERDICTS, type VerificationReport } from "../schema";
import { checkboxIn, choiceIn, Fields, valuesOf } from "./fields";
import type { Section } from "./sections";

type Action = (typeof ESCALATION_ACTIONS)[number];

export interface Outcome {
  verdict: VerificationReport["verdict"];
  rounds: { round: number; maxRounds: number } | undefined;
}

export const ROUND_HELP = 'Write the round and its maximum under "Verdict", such as "- Round: 1/2".';
const VERDICT_HELP = 'Under "Verdict", tick exactly one of PASS, REQUEST CHANGES and ESCALATE with [x].';
const BARE_VERDICT =
  /^\W{0,4}(?:(?:PASS|REQUEST.CHANGES|ESCALATE)\b|(?:[Pp]ass|[Rr]equest.[Cc]hanges|[Ee]scalate)\.?$)/;
const ESCALATION = {
  topic: /^topic$/,
  tier: /^(?:final)?tier$/,
  domain: /^domain$/,
  iterations: /^(?:iterations|rounds)(?:consumed|used)?$/,
  generatorPosition: /^generators?(?:final)?position$/,
  criticPosition: /^critics?(?:final)?position$/,
  disagreement: /^disagreement$/,
  action: /^(?:recommended)?action$/,
};
const ACTION_WORDS: Record<Action, RegExp> = {
  "ask-user": /^ask\b|\btie\b/i,
  "proceed-unverified": /unverified|^proceed|^accept/i,
  block: /^block/i,
};

export function readOutcome({ title, line, blocks }: Section, refuse: Refuse): Outcome {
  const fields = new Fields(
    blocks,
    { round: /^(?:round|iteration)s?$/, verdict: /^(?:final)?verdict$|^result$/ },
    refuse,
  );
  const lines = fields.entries.flatMap(({ name, value, items }) => (name === "round" ? items : [value, ...items]));
  const ticked = lines.flatMap((text) => (checkboxIn(text)?.isTicked ? (checkboxIn(text)?.label ?? []) : []));
  const stated = [title.replace(/^.*?verdict/i, ""), ...fields.named("verdict").flatMap(valuesOf)];
  // A bare word counts only where nothing is there to tick, since prose may begin with "Pass".
  const bare = lines.some(checkboxIn)
    ? []
    : blocks.flatMap(({ parts }) => parts).filter((text) => BARE_VERDICT.test(text));
  const written = [...ticked, ...stated.filter((text) => !checkboxIn(text)), ...bare];
  const [verdict, other] = new Set(
    written.flatMap((text) => choiceIn(text.replace(/\(.*/s, "") || text, REPORT_VERDICTS) ?? []),
  );
  if (!verdict) refuse("it gives no verdict", VERDICT_HELP, line);
  if (other) refuse(`it gives two verdicts, ${verdict} and ${other}`, VERDICT_HELP, line);
  return {
    verdict,
    rounds: fields.one("round", roundsIn, ROUND_HELP) ?? roundsIn(/round (.*)/i.exec(title)?.[1] ?? ""),
  };
}

function roundsIn(text: string): Outcome["rounds"] {
  const [, round, max = round] = /^(\d{1,9})(?![.\d]\d)(?: ?(?:\/|of|out of|\(?max\.?) ?(\d{1,9}))?/i.exec(text) ?? [];
  return round === undefined ? undefined : { round: Number(round), maxRounds: Number(max) };
}

export function readEscalation(section: Section | undefined, refuse: Refuse): VerificationReport["escalation"] {
  const fields = new Fields(section?.blocks ?? [], ESCALATION, refuse);
  const boxes = fields.entries
    .flatMap(({ value, items }) => [value, ...items])
    .flatMap((text) => checkboxIn(text) ?? []);
  const chosen =
    boxes.length > 0
      ? boxes.filter(({ isTicked }) => isTicked).map(({ label }) => label)
      : fields.named("action").flatMap(valuesOf).map(plain);
  const [action, other] = new Set(
    chosen.flatMap((text) => ESCALATION_ACTIONS.find((one) => ACTION_WORDS[one].test(text)) ?? []),
  );
  const escalation = {
    topic: fields.text("topic"),
    tier: fields.text("tier") || fields.text("domain"),
    iterations: fields.text("iterations"),
    generatorPosition: fields.text("generatorPosition"),
    criticPosition: fields.text("criticPosition"),
    disagreement: fields.text("disagreement"),
    ...(action && !other && { action }),
  };
  return Object.values(escalation).some(Boolean) ? escalation : undefined;
}
