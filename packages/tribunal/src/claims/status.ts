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
  /\b[1-9]\d* (?:tests? )?(?:fail|fallan?)|\b(?:still|siguen?) (?:fail|fallando)|\b(?:pre-?existing|unrelated|remaining) (?:\w+ )?(?:fail|error)/;

const TOOLS: Readonly<Record<Exclude<Topic, "tests" | "checks">, RegExp>> = {
  lint: /lint|\b(?:ruff check|biome|clippy|rubocop|flake8|vet)\b/i,
  types: /\b(?:type-?check|types|tsc|mypy|pyright)\b/i,
  build: /\b(?:build|compile)\b/i,
};

/** Plain statements that a whole kind of check passes now; the first for each kind. */
export function statusClaimsIn(sentences: readonly Sentence[]): StatusClaim[] {
  const claims = new Map<Topic, StatusClaim>();
  for (const { text, context } of sentences) {
    const voice = voiceOf(
      text.replace(PLAIN_COMMAND, (_, script, tool) => (script ?? tool).replace(/.*test/, "tests")),
    );
    // An agent that owns up to a failure is not saying that everything passes.
    if (ADMITS_FAILURE.test(voice) && !NOT_NOW.test(voice))
      for (const topic of ["tests", "checks"] as const) claims.set(topic, { topic, text: "" });
    if (isQuestion(text) || NARROW_COMMAND.test(text) || NARROWER.test(voice)) continue;
    if ([UNREAL, ELSEWHERE, NOT_NOW].some((words) => words.test(`${context} ${voice}`))) continue;
    for (const [said, subjects = ""] of voice.matchAll(CLAIM)) {
      for (const topic of topicsOf(subjects)) if (!claims.has(topic)) claims.set(topic, { topic, text: said });
    }
  }
  return [...claims.values()].filter(({ text }) => text !== "");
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
