import { formatReplayHtml } from "@proofmark/gate";
import fc from "fast-check";
import { expect, it } from "vitest";
import { timelineOf } from "../src/format/html/periods";
import { totalsOf } from "../src/replay/totals";

const dayAfter = (days) => new Date(Date.UTC(2020, 0, 1 + days)).toISOString().slice(0, 10);
const FINDING = { id: "1", kind: "test-skipped", severity: "blocking", path: "a.ts", line: 1, message: "m", help: "h" };

const commitOf = (day, more = {}) => ({
  commit: "a".repeat(40),
  date: dayAfter(day),
  subject: "Change",
  verdict: "pass",
  findings: [],
  notMeasured: [],
  ...more,
});

const pageOf = (commits, exceptions = { markers: [], notMeasured: [] }) =>
  formatReplayHtml(
    { schemaVersion: 1, ref: "HEAD", commits, totals: totalsOf(commits), exceptions },
    { asOf: "2020-06-01" },
  );

it("puts each commit in one of a few periods, in whatever order the dates come", () => {
  const days = fc
    .constantFrom(0, 3, 50, 300, 1500, 4500, 19_000, 40_000)
    .chain((span) => fc.array(fc.nat(span), { minLength: 1, maxLength: 150, size: "max" }));
  const property = fc.property(days, (list) => {
    const commits = list.map((day) => commitOf(day));
    const { periods } = timelineOf(commits);
    const placed = periods.flatMap((period) => period.commits);
    expect([placed.length, new Set(placed).size]).toEqual([commits.length, commits.length]);
    expect(periods.length).toBeLessThanOrEqual(54);
  });
  fc.assert(property, { seed: 1 });
});

it.each([
  [0, "commit", "2020-01-01, aaaaaaa"],
  [1, "day", "2020-01-01"],
  [7, "week, from Monday", "2019-12-30"],
  [30, "month", "Jan 2020"],
  [90, "quarter", "Q1 2020"],
  [365, "year", "2020"],
])("draws 30 commits that are %i days apart by %s", (gap, unit, first) => {
  const timeline = timelineOf(Array.from({ length: 30 }, (_, at) => commitOf(gap * (29 - at))));
  expect([timeline.unit, timeline.periods[0].name]).toEqual([unit, first]);
});

it("lets no text add markup, wherever it stands", () => {
  const pageWith = (text) =>
    pageOf(
      [
        commitOf(1, { verdict: "not-judged", error: { code: "X", message: text, help: text } }),
        commitOf(0, {
          verdict: "blocked",
          subject: text,
          findings: [
            { ...FINDING, path: text, message: text, excerpt: text, assertions: { before: [text], after: [] } },
          ],
          notMeasured: [{ what: text, reason: text }],
        }),
      ],
      { markers: [{ path: text, line: 1, ruleIds: [text], reason: text }], notMeasured: [] },
    );
  const tagsOf = (page) => page.match(/<[^>]*>/g);
  const plain = tagsOf(pageWith("plain"));
  const pieces = fc.constantFrom("<b>", "</code>", "<!--", "-->", '"', "'", "&lt;", "<", ">", "\n", "a");
  const property = fc.property(fc.array(pieces, { minLength: 1 }), (parts) => {
    expect(tagsOf(pageWith(parts.join("")))).toEqual(plain);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it("stays small however much was found, and counts what it leaves out", () => {
  const findings = Array(20).fill({ ...FINDING, excerpt: "<".repeat(200), message: "&".repeat(2000) });
  const page = pageOf(Array.from({ length: 300 }, (_, day) => commitOf(day, { verdict: "blocked", findings })));
  expect(page.length).toBeLessThan(2 ** 20);
  const shown = page.split('<article class="card commit">').length - 1;
  expect(shown).toBeGreaterThan(10);
  expect(page).toContain(`… and ${300 - shown} more;`);
  expect(page).toContain("… and 15 more;");
});

it("does not show what it could not read as clean", () => {
  const error = { code: "SHALLOW_CLONE", message: "The history stops here.", help: "Fetch it." };
  const commits = [commitOf(1), commitOf(0, { verdict: "not-judged", error })];
  const page = pageOf(commits, { markers: [], notMeasured: [], error: "proofmark.yml is broken." });
  expect(page).toContain("<h1>0 of 1 commit would have been blocked</h1>");
  expect(page).toContain("1 more commit could not be judged");
  expect(page).toContain("Not judged at all. The history stops here. Fetch it.");
  expect(page).toContain("They could not be listed. proofmark.yml is broken.");
  expect(page).not.toContain("No exception marker");
});
