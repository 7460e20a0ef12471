import { counted, printable } from "@proofmark/core";
import { SECTIONS, type Section } from "../policy/verification-edits";
import type { Switch, VerifyStatus } from "../verification/status";
import { colorsFor, type TextOptions } from "./findings";
import { formatNotMeasured, page } from "./not-measured";

const NAME_WIDTH = Math.max(...SECTIONS.map((section) => section.length));

export function formatVerifyStatus(status: VerifyStatus, options: TextOptions = {}): string {
  const { bold } = colorsFor(options);
  const details = detailsOf(status);
  const switches = SECTIONS.flatMap((section) => [
    `${bold(section.padEnd(NAME_WIDTH))}  ${status[section].enabled ? "on " : "off"}  ${why(status[section], status.file.path)}`,
    ...details[section].map((line) => `  ${printable(line)}`),
  ]);
  return page([
    switches.join("\n"),
    seats(status),
    departures(status),
    formatNotMeasured(status.notMeasured).join("\n"),
  ]);
}

function why(one: Switch, file: string): string {
  if (one.why === "written") return `written at ${file}:${one.line}`;
  return `the default, since ${one.why === "file-absent" ? `there is no ${file}` : `${file} does not say`}`;
}

function detailsOf({
  research,
  implementation,
  design,
  citation_discipline: citations,
}: VerifyStatus): Record<Section, string[]> {
  const rounds = (cap: number) => (cap === 0 ? "no Critic" : `at most ${counted(cap, "round")}`);
  const tiers = Object.entries(research.tiers).map(
    ([tier, cap]) => `${tier}${tier === research.defaultTier ? " (default)" : ""}: ${rounds(cap)}`,
  );
  const sources = Object.entries(citations.sources).filter(([, hosts]) => hosts.length > 0);
  return {
    research: [tiers.join("; ")],
    implementation: [rounds(implementation.maxRounds)],
    design: [
      rounds(design.maxRounds),
      `paths: ${design.usualPaths ? "the usual ADR folders" : design.paths.join(", ")}`,
    ],
    citation_discipline: [
      `paths: ${citations.usualPaths ? "the usual ADR and specification folders, which --json lists" : citations.paths.join(", ")}`,
      ...sources.map(([tier, hosts]) => `also ${tier}: ${hosts.join(", ")}`),
    ],
  };
}

function seats({ critic, generator }: VerifyStatus): string {
  const named = (seat: VerifyStatus["critic"]) =>
    seat && printable(seat.id === seat.use ? seat.id : `${seat.id} (${seat.use})`);
  return [
    `Critic: ${named(critic) ?? "none; `verification.critic` in proofmark.yml names one"}`,
    `Generator: ${named(generator) ?? "none, so you revise between rounds"}`,
  ].join("\n");
}

function departures({ target, file }: VerifyStatus): string {
  if (!target.differs) return "";
  const name = printable(target.name);
  const heading = {
    present: `The worktree differs from ${file.path} on ${name}, which is the one that \`check\` obeys.`,
    absent: `There is no ${file.path} on ${name}. Until there is, \`check\` obeys only what tightens in the worktree's.`,
    broken: `${file.path} on ${name} cannot be read, so \`check\` judges only a change that repairs it.`,
  }[target.file];
  const pending = target.pending.map((edit) => `  - ${printable(edit)}`);
  return [pending.length > 0 ? `${heading} Not yet in force:` : heading, ...pending].join("\n");
}
