import { DOMAINS } from "../../config";
import { LITERAL, plain, readOutline } from "../outline";
import type { Refuse } from "../refuse";
import type { VerificationReport } from "../schema";
import { dateIn, isUnfilled, linksIn } from "../values";
import { readDesign, readImplementation, readResearch } from "./domains";
import { choiceIn, entriesIn, Fields, filled, valuesOf } from "./fields";
import { findingRows, holdsFindings, readCriticNotes } from "./findings";
import { type Outcome, ROUND_HELP, readEscalation, readOutcome } from "./outcome";
import { blocksIn, type Section, sectionsOf } from "./sections";

const HEADER = {
  domain: /^domain$/,
  generator: /^generator(?:agent)?$/,
  critic: /^critic(?:agent)?$/,
  generatorTools: /^tool(?:s|family|families)?(?:used)?(?:by)?generator$|^generators?tool(?:s|family)(?:used)?$/,
  criticTools: /^tool(?:s|family|families)?(?:used)?(?:by)?critic$|^critics?tool(?:s|family)(?:used)?$/,
  observed: /^toolsreportedby$/,
  date: /^(?:retrieved|performed|retrievedperformed)(?:on)?$|^date$/,
  topic: /^topic$/,
  artifact: /^art[ie]fact(?:path)?$/,
  digest: /^(?:art[ie]fact)?(?:sha256|digest)$/,
  elsewhere: /^(?:tier|question|versionpin|levelused|userlibraryconstraint|adrfile)$/,
};
const TOOL_SEPARATOR = new RegExp(`(?<!${LITERAL})[,;、](?![^()]{0,200}(?<!${LITERAL})\\))`);

export async function readMarkdownReport(text: string, refuse: Refuse): Promise<VerificationReport> {
  const { blocks } = await readOutline(text, refuse);
  if (blocks.length === 0) refuse("all of it is code or comment", "Remove the fence or the comment marks around it.");
  const sections = sectionsOf(blocks);
  const header = new Fields(blocksIn(sections, "header"), HEADER, refuse);
  const help =
    'A report is JSON, or Markdown with "- Domain:" and one of research, implementation and design under "Header".';
  const domain = header.one("domain", (value) => choiceIn(value, DOMAINS), help) ?? refuse("it names no domain", help);

  const research = domain === "research" ? readResearch(sections, refuse) : undefined;
  const implementation = domain === "implementation" ? readImplementation(sections, refuse) : undefined;
  const design = domain === "design" ? readDesign(sections, refuse) : undefined;
  const { verdict, rounds, current } = lastRound(sections, refuse);
  const escalation = readEscalation(
    current.findLast(({ name }) => name === "escalation"),
    refuse,
  );
  const generators = new Set(research?.claims.flatMap(({ source }) => linksIn(source)));
  const withFindings = current.filter((one) => one.name === "findings" || holdsFindings(one, rounds?.round ?? 0));
  const notes = readCriticNotes(
    withFindings.flatMap((one) => one.blocks),
    generators,
    refuse,
  );
  const cited = readCriticNotes(blocksIn(sections, "sources"), new Set(), refuse);
  const gates = domain === "design" ? findingRows(blocksIn(sections, "seriousness"), "Failure-shape", refuse) : [];
  const title = /^\W*verification review\W(.*)/is.exec(
    sections.find((one) => one.name === "header" && one.title)?.title ?? "",
  )?.[1];
  const [date, observed] = [header.text("date"), header.text("observed")];
  const path = header.text("artifact");
  const sha256 = header.one("digest", (value) => value.replace(/^sha-?256[:=] ?/i, ""), "") ?? "";

  return {
    schemaVersion: 1,
    domain,
    topic: header.named("topic").length > 0 ? header.text("topic") : filled(title?.trim() ?? ""),
    ...(date && { date }),
    ...((path || sha256) && { artifact: { path, sha256 } }),
    generator: { name: header.text("generator"), tools: toolsIn(header.named("generatorTools").flatMap(valuesOf)) },
    critic: {
      name: header.text("critic"),
      tools: toolsIn([...header.named("criticTools").flatMap(valuesOf), ...notes.tools, ...cited.tools]),
      ...(observed && { toolsObserved: /host/i.test(observed) }),
    },
    ...(rounds ?? (research?.tier === "T3" ? { round: 0, maxRounds: 0 } : refuse("it gives no round", ROUND_HELP))),
    verdict,
    sources: [...notes.sources, ...cited.sources, ...strayCitations(sections)],
    findings: [...gates, ...notes.findings],
    ...(research && { research }),
    ...(implementation && { implementation }),
    ...(design && { design }),
    ...(escalation && { escalation }),
  };
}

/** Where each round was appended to one file, the last one counts, with the findings written since the one before. */
function lastRound(sections: readonly Section[], refuse: Refuse): Outcome & { current: readonly Section[] } {
  const verdicts = sections.filter(({ name }) => name === "verdict");
  const outcomes = verdicts.map((section) => readOutcome(section, refuse));
  const last =
    outcomes.at(-1) ??
    refuse('it has no "Verdict" section', 'Add "## Verdict", with the round and one ticked verdict.');
  for (const [index, { rounds }] of outcomes.entries()) {
    if (index === 0 || (rounds?.round ?? 0) > (outcomes[index - 1]?.rounds?.round ?? Number.POSITIVE_INFINITY))
      continue;
    refuse(
      'it has two "Verdict" sections, and the second is not a later round',
      "Remove one, or number their rounds.",
      verdicts[index]?.line,
    );
  }
  const previous = verdicts.at(-2);
  const since = previous ? sections.slice(sections.indexOf(previous)) : sections;
  return { ...last, current: since.some(({ name }) => name === "findings") ? since : sections };
}

/** The template has no place for the source of a Critic that found nothing, so it turns up in several. */
function strayCitations(sections: readonly Section[]): VerificationReport["sources"] {
  const blocks = sections.filter(({ name }) => name !== "findings" && name !== "sources").flatMap((one) => one.blocks);
  const labels = { source: /^critics?(?:primary)?source|^(?:primary)?sources?(?:url)?critic$|^primarysourcescited$/ };
  return entriesIn(blocks, labels)
    .flatMap((entry) => (entry.name ? valuesOf(entry).map(plain) : []))
    .flatMap((text) =>
      linksIn(text).map((url) => ({ url, ...(dateIn(text) && { retrieved: dateIn(text) }), supports: "" })),
    );
}

function toolsIn(values: readonly string[]): string[] {
  const tools = values.flatMap((value) => value.split(TOOL_SEPARATOR)).filter((tool) => !isUnfilled(tool));
  return [...new Set(tools.map(plain))];
}
