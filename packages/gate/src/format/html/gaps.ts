import { counted, groupBy } from "@proofmark/core";
import { gapsOf } from "../../replay/totals";
import type { Replay } from "../../replay-report";
import { someOf } from "../not-measured";
import { bounded, html, type Markup } from "./markup";

const ROWS = { count: 25, kib: 60 };

/** Commits that were not judged, what was left out of those that were, and what the list of exceptions lacks. */
export function notMeasured({ commits, totals, exceptions }: Replay): Markup {
  const unjudged = groupBy(
    commits.filter(({ verdict }) => verdict === "not-judged"),
    ({ error }) => `Not judged at all. ${error?.message ?? ""} ${error?.help ?? ""}`,
  );
  const gaps = gapsOf(commits);
  const unlisted = groupBy(exceptions?.notMeasured ?? [], ({ reason }) => reason);
  const lists = [
    [...unjudged].map(([reason, group]) => ({
      where: counted(group.length, "commit"),
      reason,
      names: group.map(({ commit }) => commit.slice(0, 10)),
    })),
    gaps.map(({ commits: count, ...gap }) => ({ where: counted(count, "commit"), ...gap })),
    [...unlisted]
      .filter(([reason]) => !gaps.some((gap) => gap.reason === reason && gap.commits === totals.commits))
      .map(([reason, group]) => ({ where: "Exceptions", reason, names: group.map(({ what }) => what) })),
  ].filter((list) => list.length > 0);
  const shownLists = lists.map((list) => {
    const { shown, rest } = bounded(
      list,
      ROWS,
      ({ where, reason, names }) =>
        html`<li><div>${where}</div><div><p>${reason}</p><span class="note">${someOf(names)}</span></div></li>`,
    );
    return html`<ul class="entries">${shown}</ul>${rest}`;
  });
  return html`<div class="card"><p>A replay only reads commits: no test, linter or reviewer was run.
    ${totals.filesAnalyzed} of ${counted(totals.filesChanged, "changed file")} were searched for weakened checks.</p>
    ${shownLists}</div>`;
}
