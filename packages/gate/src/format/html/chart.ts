import { blocks, counted } from "@proofmark/core";
import { totalsOf } from "../../replay/totals";
import type { Replay } from "../../replay-report";
import { html, type Markup } from "./markup";
import { type Period, timelineOf } from "./periods";

interface Bar {
  name: string;
  all: number;
  blocking: number;
}

/** In percent of the plot. With no viewBox, bars stretch to any width and text keeps its size. */
const WIDEST_BAR = 7;
const THINNEST_PART = 4;
const TICKS = 6;

/** One plot of everything, then a labelled row for each kind, so that no colour has to stand for a kind. */
export function findingsOverTime({ commits, totals }: Replay): Markup {
  const kinds = Object.entries(totals.byKind);
  if (kinds.length === 0) return html`<p class="card">There were no findings in the commits that were judged.</p>`;
  const { unit, periods } = timelineOf(commits);
  const bars = barsOf(periods);
  const top = roundedUp(peakOf(bars));
  const rows = kinds.map(([kind, { findings, commits: touched, blocked }]) => {
    const own = barsOf(periods, kind);
    return html`<div class="row kind">
      <div><b>${kind}</b><span class="note">${findings} in ${counted(touched, "commit")}${
        blocked > 0 && html` · <span class="alarm">${blocked} blocked</span>`
      }</span></div>
      <div class="plot"><div class="scale"><span>${peakOf(own)}</span></div>${plot(kind, own, peakOf(own))}</div>
    </div>`;
  });
  return html`<figure class="card">
    <figcaption class="legend note"><span><i class="blocking"></i>Blocking</span>
      <span><i class="other"></i>Reported or excused</span>
      <span>One bar per ${unit}. Each row has its own scale.</span></figcaption>
    <div class="row total">
      <div><b>All kinds</b><span class="note">${counted(sum(bars), "finding")}</span></div>
      <div class="plot"><div class="scale"><span>${top}</span><span>${top / 2}</span><span>0</span></div>
        ${plot("all kinds", bars, top)}${axis(periods)}</div>
    </div>
    ${rows}
    <div class="row"><div></div><div class="plot">${axis(periods)}</div></div>
    <details><summary>The same figures as a table</summary>${table(periods)}</details>
  </figure>`;
}

function barsOf(periods: readonly Period[], kind?: string): Bar[] {
  return periods.map(({ name, commits }) => {
    const found = commits.flatMap(({ findings }) => findings).filter((one) => !kind || one.kind === kind);
    return { name, all: found.length, blocking: found.filter(blocks).length };
  });
}

const peakOf = (bars: readonly Bar[]): number => Math.max(1, ...bars.map(({ all }) => all));
const sum = (bars: readonly Bar[]): number => bars.reduce((total, { all }) => total + all, 0);
const percent = (share: number): string => `${Number(share.toFixed(2))}%`;

/** A round number whose half is whole. */
function roundedUp(peak: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(peak / 2)));
  return Math.ceil(peak / step) * step;
}

function plot(label: string, bars: readonly Bar[], top: number): Markup {
  const slot = 100 / bars.length;
  const width = Math.min(slot * 0.78, WIDEST_BAR);
  // One finding beside thousands must still show.
  const heightOf = (count: number): number => count && Math.max((100 * count) / top, THINNEST_PART);
  const columns = bars.map(({ name, all, blocking }, at) => {
    const part = (style: string, count: number, from: number, to: number) =>
      count > 0 &&
      html`<rect class="${style}" data-count="${count}" x="${percent(slot * (at + 0.5) - width / 2)}" y="${percent(100 - to)}" width="${percent(width)}" height="${percent(to - from)}"/>`;
    const floor = heightOf(blocking);
    const parts = [
      part("blocking", blocking, 0, floor),
      part("other", all - blocking, floor, Math.max(heightOf(all), floor + THINNEST_PART)),
    ];
    return all > 0 && html`<g><title>${name}: ${counted(all, "finding")}, ${blocking} blocking</title>${parts}</g>`;
  });
  return html`<svg class="bars" role="img" data-kind="${label}" aria-label="${label}: ${counted(sum(bars), "finding")} over time">
    <line x2="100%"/><line class="half" x2="100%" y1="50%" y2="50%"/>${columns}</svg>`;
}

/** Every other tick is `minor`, and a narrow screen drops those. */
function axis(periods: readonly Period[]): Markup {
  const step = Math.ceil(periods.length / TICKS);
  const ticks = periods.flatMap(({ tick }, at) => {
    const x = percent((100 * (at + 0.5)) / periods.length);
    const style = (at / step) % 2 === 1 ? "minor" : "major";
    return at % step === 0
      ? [html`<line x1="${x}" x2="${x}" y2="4"/><text class="${style}" x="${x}" y="17">${tick}</text>`]
      : [];
  });
  return html`<svg class="axis" aria-hidden="true">${ticks}</svg>`;
}

function table(periods: readonly Period[]): Markup {
  const rows = periods
    .filter(({ commits }) => commits.length > 0)
    .map(({ name, commits }) => {
      const { blocked, byKind } = totalsOf(commits);
      const kinds = Object.entries(byKind).map(([kind, { findings }]) => html`<li>${kind}: ${findings}</li>`);
      return html`<tr><th scope="row">${name}</th><td class="number">${commits.length}</td><td class="number">${blocked}</td>
        <td>${kinds.length > 0 ? html`<ul class="inline">${kinds}</ul>` : "none"}</td></tr>`;
    });
  return html`<table><thead><tr><th>Period</th><th class="number">Commits</th><th class="number">Blocked</th>
    <th>Findings</th></tr></thead><tbody>${rows}</tbody></table>`;
}
