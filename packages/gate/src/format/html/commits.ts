import { blocks, counted, type Finding, groupBy } from "@proofmark/core";
import type { Replay, ReplayedCommit } from "../../replay-report";
import { bounded, html, type Markup } from "./markup";

const COMMITS = { count: 100, kib: 600 };
const FINDINGS = { count: 5, kib: 200 };
const ASSERTIONS_SHOWN = 4;

export function blockedCommits({ commits }: Replay): Markup {
  const blocked = commits.filter(({ verdict }) => verdict === "blocked");
  if (blocked.length === 0)
    return html`<p class="card">None of the commits that were judged would have been blocked.</p>`;
  const { shown, rest } = bounded(blocked, COMMITS, commitCard);
  return html`${shown}${rest}`;
}

function commitCard({ commit, date, subject, findings }: ReplayedCommit): Markup {
  const id = commit.slice(0, 10);
  const blocking = findings.filter(blocks);
  // The first of each kind goes ahead, so that a long run of one kind hides no other.
  const kinds = [...groupBy(blocking, ({ kind }) => kind).values()];
  const ordered = [...kinds.flatMap((group) => group.slice(0, 1)), ...kinds.flatMap((group) => group.slice(1))];
  const { shown, rest } = bounded(ordered, FINDINGS, findingItem);
  const others = findings.length - blocking.length;
  return html`<article class="card commit">
    <h3><bdi>${subject}</bdi></h3>
    <p class="note"><code>${id}</code> · ${date} · ${counted(blocking.length, "blocking finding")}${
      others > 0 && `, and ${others} reported or excused`
    }</p>
    ${shown}${rest}
    <p class="note">To see it in full: <code class="command">proofmark check --static --base ${id}^ --head ${id} --as-of ${date}</code></p>
  </article>`;
}

function findingItem({ kind, message, path, line, side, excerpt, assertions }: Finding): Markup {
  const quote = (label: string | number, code: string) =>
    html`<div class="line"><span>${label}</span><code>${code}</code></div>`;
  const quoteAll = (label: string, texts: readonly string[] = []) => [
    texts.slice(0, ASSERTIONS_SHOWN).map((text) => quote(label, text)),
    texts.length > ASSERTIONS_SHOWN && quote(label, `… and ${texts.length - ASSERTIONS_SHOWN} more`),
  ];
  return html`<div class="finding">
    <p><span class="tag">${kind}</span> <bdi>${message}</bdi></p>
    <div class="excerpt"><div class="place"><code>${path}:${line}</code>${side === "base" && " (before the change)"}</div>
    ${excerpt && quote(line, excerpt.trim())}${quoteAll("old", assertions?.before)}${quoteAll("new", assertions?.after)}</div>
  </div>`;
}
