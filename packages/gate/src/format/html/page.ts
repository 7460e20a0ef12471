import { createHash } from "node:crypto";
import { counted } from "@proofmark/core";
import { daysOf } from "../../replay/totals";
import type { Replay } from "../../replay-report";
import { today } from "../../today";
import { findingsOverTime } from "./chart";
import { blockedCommits } from "./commits";
import { exceptionsByExpiry, groupOf } from "./exceptions";
import { notMeasured } from "./gaps";
import { html, Markup } from "./markup";
import { STYLE } from "./style";

export interface ReplayPageOptions {
  /** The name above the headline, such as the project's. */
  title?: string;
  /** Today, as YYYY-MM-DD, for the exceptions. Default: today in UTC. */
  asOf?: string;
}

/** One self-contained page, which has no script and may load nothing. */
export function formatReplayHtml(replay: Replay, options: ReplayPageOptions = {}): string {
  const asOf = today(options.asOf);
  const { commits, totals, ref, shard } = replay;
  const name = [options.title, "Proofmark replay", shard && `shard ${shard.index}/${shard.of}`]
    .filter(Boolean)
    .join(" · ");
  const headline = `${totals.blocked} of ${counted(totals.commits - totals.notJudged, "commit")} would have been blocked`;
  const [first, last] = daysOf(commits);
  const tip = (shard?.tip ?? commits[0]?.commit ?? "").slice(0, 10);
  const styleHash = createHash("sha256").update(STYLE).digest("base64");
  return html`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${new Markup(styleHash)}'; img-src data:; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${name}: ${headline}</title>
    <link rel="icon" href="data:,">
    <style>${new Markup(STYLE)}</style></head>
    <body><main>
    <header><p class="eyebrow">${name}</p><h1>${headline}</h1>
    <p class="lead">Each commit was checked for weakened tests, loosened checks and broken rules, as of its own day.</p>
    ${totals.notJudged > 0 && html`<p class="lead alarm">${counted(totals.notJudged, "more commit")} could not be judged.</p>`}
    <p class="note">${first === last ? first : `${first} to ${last}`} · up to <code>${tip}</code>${
      !ref.startsWith(tip) && html` (<bdi>${ref}</bdi>)`
    }</p></header>
    <div class="figures">${figures(replay, asOf)}</div>
    <section id="findings"><h2>Findings over time</h2>${findingsOverTime(replay)}</section>
    <section id="blocked"><h2>Blocked commits</h2>${blockedCommits(replay)}</section>
    <section id="exceptions"><h2>Exceptions by expiry</h2>${exceptionsByExpiry(replay, asOf)}</section>
    <section id="not-measured"><h2>Not measured</h2>${notMeasured(replay)}</section>
    <footer class="note">A block asks for a fix or a stated reason; it does not prove a commit wrong.
    <code>proofmark explain KIND</code> describes each kind of finding.</footer>
    </main></body></html>
  `.source;
}

function figures({ commits, totals, exceptions }: Replay, asOf: string): Markup[] {
  const judged = totals.commits - totals.notJudged;
  const findings = commits.flatMap((commit) => commit.findings);
  const markers = exceptions?.error === undefined ? exceptions?.markers : undefined;
  const expired = markers?.filter((marker) => groupOf(marker, asOf) === "expired").length;
  const share = judged > 0 ? `${((100 * totals.blocked) / judged).toFixed(1)}%` : "–";
  const figure = (section: string, label: string, value: string | number, note: string) =>
    html`<a class="card" href="#${section}"><span>${label}</span><b>${value}</b><span class="note">${note}</span></a>`;
  return [
    figure("blocked", "Blocked", share, counted(totals.blocked, "commit")),
    figure("findings", "Findings", findings.length, `of ${counted(Object.keys(totals.byKind).length, "kind")}`),
    figure("exceptions", "Exceptions", markers?.length ?? "–", markers ? `${expired} expired` : "not listed"),
    figure("not-measured", "Commits judged", judged, `${totals.notJudged} not judged`),
  ];
}
