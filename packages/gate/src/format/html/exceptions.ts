import { counted, daysBetween } from "@proofmark/core";
import type { Replay } from "../../replay-report";
import { bounded, html, type Markup } from "./markup";

type Marker = NonNullable<Replay["exceptions"]>["markers"][number];

const SOON_DAYS = 30;
const ROWS = { count: 50, kib: 50 };
const TITLES = {
  expired: "Expired",
  soon: `Expiring within ${SOON_DAYS} days`,
  later: "Expiring later",
  undated: "Undated",
};

/** A marker still holds on the day that it names. */
export function groupOf({ expiry }: Marker, asOf: string): keyof typeof TITLES {
  if (expiry === undefined) return "undated";
  if (expiry < asOf) return "expired";
  return daysBetween(asOf, expiry) <= SOON_DAYS ? "soon" : "later";
}

export function exceptionsByExpiry({ exceptions }: Replay, asOf: string): Markup {
  if (!exceptions || exceptions.error !== undefined)
    return html`<p class="card">They could not be listed. ${exceptions?.error}</p>`;
  if (exceptions.markers.length === 0)
    return html`<p class="card">No exception marker was found in the newest commit.</p>`;
  const groups = Object.entries(TITLES).map(([group, title]) => {
    const markers = exceptions.markers.filter((marker) => groupOf(marker, asOf) === group);
    const { shown, rest } = bounded(markers, ROWS, (marker) => markerItem(marker, asOf));
    return html`<div class="group" id="${group}"><h3>${title} <span class="note">${markers.length || "none"}</span></h3>
      ${markers.length > 0 && html`<ul class="entries">${shown}</ul>`}${rest}</div>`;
  });
  return html`<p class="note">The markers in the newest commit, as of ${asOf}.</p><div class="card">${groups}</div>`;
}

function markerItem({ path, line, ruleIds, expiry, reason }: Marker, asOf: string): Markup {
  return html`<li><div>${expiry ?? "No date"} ${expiry && timeLeft(daysBetween(asOf, expiry))}</div>
    <div><p><b>${ruleIds.join(", ") || "No rule"}</b> · <bdi>${reason ?? "no reason given"}</bdi></p>
    <code class="note">${path}:${line}</code></div></li>`;
}

function timeLeft(days: number): Markup {
  if (days < 0) return html`<span class="note alarm">${counted(-days, "day")} ago</span>`;
  return html`<span class="note">${days === 0 ? "last day" : `in ${counted(days, "day")}`}</span>`;
}
