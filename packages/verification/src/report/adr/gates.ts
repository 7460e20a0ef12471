import { counted } from "@proofmark/core";
import type { VerificationConfig } from "../../config";
import { hasNewSource, judgeCitation, partnerAmong } from "../invariants/citation";
import { type Block, textOf } from "../outline";
import { type Invariant, listed, problem, quoted, type ReportProblem } from "../problem";
import { linksIn, spelling } from "../values";
import { endorsesOriginal, restates, sentencesIn } from "./decision";
import { KINDS, partsOf, type Statement } from "./parts";
import { type AdrSections, linksOf, type Part } from "./sections";

const MAX_SENTENCES = 2;
const LEAST_BULLETS = { positive: 2, negative: 1, neutral: 1 };

type Failure = [invariant: Invariant, message: string, help: string];
type Parts = ReadonlyMap<Part, readonly Statement[]>;

/**
 * The gates that the last counter-proposal fails: MEDIUM for one, HIGH for more, or when there is none to check.
 * `notes` are about sources that could not be shown to be primary. They fail no gate.
 */
export function checkGates(
  { own, counterProposals }: AdrSections,
  config: VerificationConfig,
): { failed: ReportProblem[]; notes: ReportProblem[] } {
  const blocks = counterProposals.at(-1);
  if (!blocks || blocks.length === 0) {
    const help =
      'Have the Critic append a "## Counter-proposal" section for the alternative that was dismissed fastest.';
    return {
      failed: [problem("counter-proposal-missing", "HIGH", "The ADR has no counter-proposal.", help)],
      notes: [],
    };
  }
  const parts = partsOf(blocks);
  const links = citedLinks({ own, counterProposals });
  const extra = config.citation_discipline.sources;
  const text = [...own, ...blocks].map(textOf).join(" ");
  const siblings = partnerAmong(links, extra);
  const cited = links.flatMap((url) => judgeCitation(url, { siblings, text, extra }) ?? []);
  const refused = cited.filter(({ severity }) => severity === "HIGH");

  const failures: (Failure | false | undefined)[] = [
    !parts.has("context") && [
      "counter-proposal-context",
      "The counter-proposal has no context.",
      'Under "Context", give the same constraints that the ADR works under.',
    ],
    decisionFailure(parts),
    consequencesFailure(parts),
    !hasNewSource(links, linksOf(own), extra) && [
      "counter-proposal-evidence",
      "The counter-proposal cites no outside source beyond the ADR's own.",
      'Under "Evidence", link a primary source that the ADR does not: another page, tag, benchmark or RFC.',
    ],
    refused[0] && [
      "counter-proposal-sources",
      `In the counter-proposal: ${refused
        .slice(0, 3)
        .map(({ message }) => message)
        .join(" ")}`,
      refused[0].help,
    ],
    restatementFailure(parts, own),
  ];
  const failed = failures.filter((failure) => Array.isArray(failure));
  return {
    failed: failed.map(([invariant, message, help]) =>
      problem(invariant, failed.length > 1 ? "HIGH" : "MEDIUM", message, help),
    ),
    notes: cited.filter(({ severity }) => severity !== "HIGH"),
  };
}

/** The last counter-proposal's links. It may quote one of the ADR's to argue against it, except as its evidence. */
export function citedLinks({ own, counterProposals }: Omit<AdrSections, "frontMatter">): string[] {
  const blocks = counterProposals.at(-1) ?? [];
  const evidence = new Set(
    partsOf(blocks)
      .get("evidence")
      ?.flatMap(({ text }) => linksIn(text)),
  );
  const adrs = new Set(linksOf(own));
  return linksOf(blocks).filter((url) => evidence.has(url) || !adrs.has(url));
}

function sentencesOf(parts: Parts, part: Part): string[] {
  return (parts.get(part) ?? []).flatMap(({ text }) => sentencesIn(text));
}

function decisionFailure(parts: Parts): Failure | undefined {
  const { length } = sentencesOf(parts, "decision");
  if (length > 0 && length <= MAX_SENTENCES) return undefined;
  return [
    "counter-proposal-decision",
    length === 0
      ? "The counter-proposal states no decision."
      : `The counter-proposal's decision takes ${length} sentences.`,
    'Under "Decision", say in one or two sentences what it would do.',
  ];
}

function consequencesFailure(parts: Parts): Failure | undefined {
  const short = KINDS.flatMap((kind) => {
    const { size } = new Set(parts.get(kind)?.flatMap(({ text, isItem }) => (isItem ? spelling(text) : [])));
    return size < LEAST_BULLETS[kind] ? counted(size, `${kind} bullet`) : [];
  });
  if (short.length === 0) return undefined;
  return [
    "counter-proposal-consequences",
    `The counter-proposal's consequences have ${listed(short)}.`,
    'Under "Consequences", give at least 2 different Positive bullets, 1 Negative and 1 Neutral.',
  ];
}

function restatementFailure(parts: Parts, own: readonly Block[]): Failure | undefined {
  const decision = sentencesOf(parts, "decision");
  const endorsement = [...decision, ...sentencesOf(parts, "recommendation")].find(endorsesOriginal);
  if (!endorsement && !restates(decision, sentencesOf(partsOf(own), "decision"))) return undefined;
  return [
    "counter-proposal-restates",
    `The counter-proposal chooses what the ADR chose: ${quoted(endorsement ?? decision.join(" "))}`,
    "Argue for a different choice. If there is none, report that the ADR's framing admits no alternative.",
  ];
}
