import type { Outcome } from "./outcome";
import { isQuestion, type Sentence } from "./sentences";
import { anyOf, ELSEWHERE, UNREAL, voiceOf } from "./wording";
import type { CheckEvidence } from "./workspace";

const SUBJECTS = {
  tests: "tests|test suite|suite|pruebas",
  lint: "lint(?:er|ing)?(?: checks?)?|eslint",
  types: "type[- ]?check(?:s|ing|er)?|types|tsc|tipos",
  build: "build|compilacion",
  checks: "checks|comprobaciones",
};
type Topic = keyof typeof SUBJECTS;

export interface StatusClaim {
  topic: Topic;
  text: string;
}

const SUBJECT = `(?:(?:all \\d+|all of|all|both|the|full|whole|entire|existing|tod[oa]s|l[oa]s?|el) ){0,4}(?:${Object.values(SUBJECTS).join("|")})`;
const LINK = "(?: (?:are|is|all|now|still|both|also|have|has|ya|ahora|estan?|han?|en)){0,3}";
const SUCCESS =
  "pass(?:es|ed|ing)?|green|clean|succeed(?:s|ed)|successful|pasan?|pasado|pasaron|verde|limpio|sin errores|[✅✓✔]";
const END =
  "(?: (?:now|again|too|cleanly|locally|successfully|ahora|correctamente|sin errores|with no errors|without errors)){0,2}(?= ?(?:$|[^\\w ]|and |y ))";
const START = "(?<=^\\W{0,4}|[,;:—–(] ?|\\b(?:and|so|but|now|y|ahora|(?:confirmed|verified)(?: that)?) )";
const CLAIM = new RegExp(
  `${START}(${SUBJECT}(?:(?:,|,? and| y) ${SUBJECT}){0,4})(?::| \\|)?${LINK} (?:${SUCCESS})${END}`,
  "g",
);
const FAULTS = "(?:failures?|failing|failed|errors?)";
/** "No test failures", "the linter reports no errors", "none of the tests fail". */
const NO_FAULTS = new RegExp(
  `${START}(?:(?:there are |with )?(?:no|zero|0) (?:(?:test|lint|eslint|type|tsc|build) ${FAULTS}|(?:failing|failed) (?:tests|checks))|(?:no|none of the) (?:tests?|checks?) (?:(?:is|are) )?fail(?:s|ed|ing)?|${SUBJECT}(?::| (?:ran|runs?|finished|completed|reports?|shows?|has|have))(?: with)? (?:no|zero|0|without) ${FAULTS})${END}`,
  "g",
);
/** These leave it to the words around them to say what passes. */
const SWEEPING = new RegExp(
  `${START}(?:(?:everything|all(?: \\d+| of them)?|(\\d+)(?:/| of | out of )\\1(?: tests)?)${LINK} (?:pass(?:es|ed|ing)?|green)|\\d+ (?:tests )?pass(?:ed|ing),? (?:and )?(?:0|no|zero) ${FAULTS}|todo (?:pasa|(?:esta )?en verde))${END}`,
  "g",
);
const SOME_TESTS = anyOf("(?:added|wrote|written|created|unit|integration|e2e) (?:\\w+ ){0,3}tests?");
const NEUTRAL_LABEL = new RegExp(`^\\W*(?:${SUBJECT}|done|results?|status|summary|verified|verification|CODE)\\W*$`);
const PLAIN_COMMAND =
  /`(?:(?:npm|pnpm|yarn|bun|make|just|cargo|go) (?:run )?(test|lint|typecheck|build)|(tsc|pytest))`/g;

const NOT_NOW = anyOf(
  "should|will|\\w+'ll|must|hope\\w*|expect\\w*|once|until|when|ensure|make sure|verify|confirm|check that|needs?|goal|criteri\\w+|so that|cannot|can't|couldn't|unable|not|\\w+n't",
  "before|previous\\w*|earlier|originally|initially|baseline|yesterday|was|were|without (?:my|this|the)|ci",
  "deberia\\w*|espero|cuando|hasta que|antes|asegura\\w*|para que|no (?:he|se|pude|puedo)",
);
const NARROWER = anyOf(
  "except|apart from|other than|only|new|related|relevant|affected|targeted|(?:for|in|under) (?:the|this|that|CODE)|PATH|salvo|excepto|nuev[oa]s?",
);
const NARROW_COMMAND = /`[^`]*(?:[./_]test|tests?[/_]|spec| -[ktp] |--filter|--grep)[^`]*`/;
const ADMITS_FAILURE =
  /\b[1-9]\d* (?:tests? )?(?:fail|fallan?)|\b(?:still|siguen?) (?:fail|fallando)|\b(?:pre-?existing|unrelated|remaining) (?:\w+ )?(?:fail|error)|\b(\d+)(?:\/| of | out of )(?!\1\b)\d+ (?:tests )?pass/;

const TOOLS: Readonly<Record<Exclude<Topic, "tests" | "checks">, RegExp>> = {
  lint: /lint|\b(?:ruff check|biome|clippy|rubocop|flake8|vet)\b/i,
  types: /\b(?:type-?check|types|tsc|mypy|pyright)\b/i,
  build: /\b(?:build|compile)\b/i,
};

/** Plain statements that a whole kind of check passes now; the first for each kind. */
export function statusClaimsIn(sentences: readonly Sentence[]): StatusClaim[] {
  const claims = new Map<Topic, StatusClaim>();
  const voices = sentences.map(({ text }) =>
    voiceOf(text.replace(PLAIN_COMMAND, (_, script, tool) => (script ?? tool).replace(/.*test/, "tests"))),
  );
  for (const [at, { text, context }] of sentences.entries()) {
    const [voice = "", previous = ""] = [voices[at], voices[at - 1]];
    // An agent that owns up to a failure is not saying that everything passes.
    if (ADMITS_FAILURE.test(voice) && !NOT_NOW.test(voice))
      for (const topic of ["tests", "checks"] as const) claims.set(topic, { topic, text: "" });
    if (isQuestion(text) || NARROW_COMMAND.test(text) || NARROWER.test(voice)) continue;
    if ([UNREAL, ELSEWHERE, NOT_NOW].some((words) => words.test(`${context} ${voice}`))) continue;
    const followsPart = NARROW_COMMAND.test(sentences[at - 1]?.text ?? "") || NARROWER.test(previous);
    for (const claim of [...namedClaims(voice), ...(followsPart ? [] : sweepingClaims(voice, previous))])
      if (!claims.has(claim.topic)) claims.set(claim.topic, claim);
  }
  return [...claims.values()].filter(({ text }) => text !== "");
}

function namedClaims(voice: string): StatusClaim[] {
  const about = (text: string, subjects: string) => topicsOf(subjects).map((topic) => ({ topic, text }));
  return [
    ...[...voice.matchAll(CLAIM)].flatMap(([said, subjects = ""]) => about(said, subjects)),
    ...[...voice.matchAll(NO_FAULTS)].flatMap(([said]) =>
      about(said, said.replace(/\b(test|type|check)\b(?![- ]check)/, "$1s")),
    ),
  ];
}

/** "Everything passes" is about the checks that were just named, or else the tests. After a part of them, it is about that part. */
function sweepingClaims(voice: string, previous: string): StatusClaim[] {
  return [...voice.matchAll(SWEEPING)].flatMap(({ 0: text, index }) => {
    const before = voice.slice(0, index);
    const isLabelled = /[:|] ?$/.test(before) && !NEUTRAL_LABEL.test(before);
    if (isLabelled || SOME_TESTS.test(`${previous} ${before}`)) return [];
    const [named = []] = [before + text, previous].map(topicsOf).filter((topics) => topics.length > 0);
    const ranOther = /\b(?:ran|run|running|reran) CODE|^\W*CODE/.test(before || previous);
    const topics: Topic[] = named.length > 0 || ranOther ? named : ["tests"];
    return topics.map((topic) => ({ topic, text }));
  });
}

function topicsOf(subjects: string): Topic[] {
  const topics = Object.keys(SUBJECTS) as Topic[];
  return subjects
    .split(/,| and | y /)
    .flatMap((part) => topics.find((topic) => anyOf(SUBJECTS[topic]).test(part)) ?? []);
}

export function checkStatus({ topic, text }: StatusClaim, evidence: readonly CheckEvidence[]): Outcome {
  const matching = evidence.filter((check) => covers(check, topic));
  if (matching.length === 0) return "unknown";
  const check =
    matching.find(({ status }) => status === "failed") ?? matching.find(({ status }) => status === "not-run");
  if (!check) return "verified";
  const failed = check.status === "failed";
  const state = failed ? "failed on this tree" : "has no result for this tree";
  return {
    entity: text,
    class: "status",
    verification: `the check ${check.id} (${check.command}) ${state}${check.detail ? `: ${check.detail}` : ""}`,
    result: failed ? "contradicted" : "unsupported",
    closest_match: null,
    isCertain: failed,
  };
}

function covers({ id, command, hasTests }: CheckEvidence, topic: Topic): boolean {
  if (topic === "checks") return true;
  if (topic === "tests") return hasTests;
  // The failure of `lint && test` says nothing sure about lint.
  return TOOLS[topic].test(id) || (!hasTests && !/&&|;/.test(command) && TOOLS[topic].test(command));
}
