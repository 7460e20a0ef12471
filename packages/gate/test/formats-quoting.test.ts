import { FORMATS, formatFailure, formatReport } from "@proofmark/gate";
import { readMarkdown, sarifRun, workflowCommands } from "@test/formats";
import fc from "fast-check";
import { expect, it } from "vitest";
import { finding, reportWith } from "./reports";

const PIECES = [
  ...["\n", "\r", "\n\n", "\u0085", "\u2028", "\u202e", "\x1b[2J", "\0", "\ud800", "\t", " ", " ", " ", "    "],
  ...["::error::x", "::stop-commands::x", "##[error]x", "##vso[x]", "#", "[", "::", "%0A", "%", ",line=1", "/close"],
  ...[
    "<b>",
    "</details>",
    "<!--",
    "&lt;",
    "[a](b)",
    "![a](b)",
    "[a]: b",
    "[^1]",
    "https://example.com",
    "www.example.com",
  ],
  ...[
    "@name",
    "#12",
    "GH-12",
    "!12",
    "~bug",
    "a/b#1",
    "deadbeef",
    "1234567",
    "dev@example.com",
    ":smile:",
    "$x$",
    "{0}",
  ],
  ...[
    "`",
    "``",
    "```",
    "~~~",
    "|",
    "|---|",
    "*",
    "**",
    "_",
    "\\",
    '"',
    "(",
    ")",
    ",",
    "# ",
    "- ",
    "> ",
    "1. ",
    "===",
    "word",
    "界",
  ],
];
const texts = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(""));
const always = (holds) =>
  fc.assert(fc.property(texts, holds), { seed: 1, numRuns: 200, examples: PIECES.map((piece): [string] => [piece]) });

/** A report that has the text in every place which a change, a command or a reviewer can fill. */
function reportSaying(text) {
  const said = { path: text, message: text, help: text, excerpt: text, judgedBy: [text] };
  const rule = { id: text, title: text, registry: text, severity: "blocking", enforcement: "scan", line: 1, files: 1 };
  const answers = [{ reviewer: text, verdict: "pass", reason: text }];
  return reportWith(
    [
      finding({ ...said, assertions: { before: [text], after: [text] } }),
      finding({ ...said, kind: "rule-violated", severity: "important", ruleId: text }),
      finding({ ...said, excusedBy: { by: "exception", reason: text } }),
    ],
    {
      base: { source: "merge-base", tree: "1", reason: text },
      head: { source: "commit", tree: "2", ref: text },
      rules: [{ ...rule, checked: true, answer: "measured" }],
      review: { required: true, hasPanel: true, reviewers: [text], disagreements: [{ ruleId: text, answers }] },
      checks: [{ id: text, required: true, status: "failed", output: `first\n${text}` }],
      notMeasured: [{ what: text, reason: text }],
    },
  );
}
const both = (text, format) => [
  formatReport(reportSaying(text), format),
  formatFailure({ code: "USAGE", message: text, help: text }, format),
];

it.each(FORMATS)("gives a CI runner no command but its own, in %s", (format) => {
  always((text) => {
    const logs = both(text, format);
    const names = logs.map((log) => workflowCommands(log).map(({ name }) => name));
    expect(names).toEqual(format === "github" ? [["error", "warning", "notice"], ["error"]] : [[], []]);
    // JSON has its own rules for what is escaped.
    if (["text", "markdown", "github"].includes(format)) expect(logs.join("")).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  });
});

it("annotates the very file, or none", () => {
  always((text) => {
    const [{ name, title, message, ...place }] = workflowCommands(formatReport(reportSaying(text), "github"));
    expect([{}, { file: text, line: "4" }]).toContainEqual(place);
  });
});

it("adds no markup, link or mention to Markdown", () => {
  const plain = both("word", "markdown").map((page) => readMarkdown(page).structure);
  always((text) => {
    const pages = both(text, "markdown").map(readMarkdown);
    expect(pages.map(({ structure }) => structure)).toEqual(plain);
    for (const { bareText } of pages) expect(bareText).not.toMatch(/[@#!~$<>&[\]{}|\\/`*_]|:\w+:|GH-\d|[0-9a-f]{7}/);
  });
});

it("keeps SARIF valid, with no link or placeholder in a message", () => {
  always((text) => {
    const [run, failed] = both(text, "sarif").map(sarifRun);
    const notes = [run, failed].flatMap(({ invocations }) => invocations[0].toolExecutionNotifications);
    for (const { message } of [...run.results, ...notes])
      expect(message.text.replace(/\\.|\{\{|\}\}/g, "")).not.toMatch(/[[\]{}]/);
    const { uri } = run.results[0].locations[0].physicalLocation.artifactLocation;
    expect(decodeURIComponent(uri)).toBe(Buffer.from(text).toString());
  });
});

it("changes no value in JSON, and no path for GitLab", () => {
  always((text) => {
    const report = reportSaying(text);
    expect(JSON.parse(formatReport(report, "json"))).toEqual(report);
    expect(JSON.parse(formatReport(report, "gitlab"))[0].location.path).toBe(text);
  });
});
