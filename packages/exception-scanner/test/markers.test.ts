import { compileMarkerTemplate, findMarkers, markerLiterals } from "@proofmark/exception-scanner";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const KNOWN = ["TS-01", "TS-02", "nolog"];

/** Each marker as "ids | expiry | reason". */
function read(text, template, known = KNOWN) {
  const templates = template ? [compileMarkerTemplate(template, "r.yml:1")] : [];
  return findMarkers({ path: "a", text, language: "unknown" }, templates, known).map(({ ruleIds, expiry, reason }) =>
    [ruleIds.join(), expiry?.date ?? expiry?.status, reason].join(" | "),
  );
}

describe("the built-in spelling", () => {
  it.each([
    [
      "// proofmark-allow test-skipped until 2027-02-01: flaky, see #812",
      "test-skipped | 2027-02-01 | flaky, see #812",
    ],
    ["/** PROOFMARK-ALLOW: TS-01, TS-02 until 1 Feb 2027 - old API */", "TS-01,TS-02 | 2027-02-01 | old API"],
    ["<!-- proofmark-allow TS-01 expires=2027/02/01 reason: old API -->", "TS-01 | 2027-02-01 | old API"],
    ["# proofmark-allow TS-01: old API (until 2027-02-01)", "TS-01 | 2027-02-01 | old API"],
    ["// proofmark-allow TS-01 until 2027-02-01: Array<Rule> is wrong", "TS-01 | 2027-02-01 | Array<Rule> is wrong"],
    ["// proofmark-allow TS-01 until 2027-02-01: 型がない", "TS-01 | 2027-02-01 | 型がない"],
    ["// @ts-expect-error proofmark-allow type-escape until 2027-02-01: old", "type-escape | 2027-02-01 | old"],
    ["x = 1  # noqa: E501  # proofmark-allow TS-01 until 2027-02-01: a URL", "TS-01 | 2027-02-01 | a URL"],
    ["// The vendor is slow.\n// proofmark-allow TS-01 until 2027-02-01:\n// old API", "TS-01 | 2027-02-01 | old API"],
    ["/*\n * proofmark-allow TS-01\n *   until 2027-02-01: old API\n */", "TS-01 | 2027-02-01 | old API"],
    ["// proofmark-allow TS-01 until 2027-02-01\n// Sends the refund.", "TS-01 | 2027-02-01 | "],
    ["// proofmark-allow TS-01 until 2027-02-01:\n// eslint-disable-next-line", "TS-01 | 2027-02-01 | "],
    ["// proofmark-allow TS-01: broken since 2020-01-01", "TS-01 |  | broken since 2020-01-01"],
    ["// proofmark-allow TS-01 until 2026-02-30: old", "TS-01 | invalid | old"],
    ["// proofmark-allow TS-01 until 01/02/2027: old", "TS-01 | ambiguous | old"],
    ["// proofmark-allow TS-01 until never: old", "TS-01 | invalid | old"],
    ["// proofmark-allow TS-01 until: old", "TS-01 |  | old"],
    ["// proofmark-allow bogus until 2027-02-01: old", "bogus | 2027-02-01 | old"],
    ["// proofmark-allow until 2027-02-01: third-party bug", " | 2027-02-01 | third-party bug"],
    ["// proofmark-allow: the types are missing", " |  | the types are missing"],
    ["// proofmark-allow", " |  | "],
  ])("reads %j", (text, marker) => expect(read(text)).toEqual([marker]));

  const MARKER = "proofmark-allow TS-01 until 2020-01-01: old";
  it.each([
    `say("// ${MARKER}")`,
    `// Write ${MARKER} above it`,
    `// \`${MARKER}\` is a marker`,
    `// "${MARKER}"`,
    `// // ${MARKER}`,
    `// For example:\n// ${MARKER}`,
    `/**\n * @example\n * run();\n * ${MARKER}\n */`,
    `/**\n * Reads markers.\n * // ${MARKER}\n */`,
    `/*\n// ${MARKER}\nrun();\n*/`,
    `/// \`\`\`\n/// ${MARKER}\n/// \`\`\``,
    `// Markers look so\n//\n//     ${MARKER}`,
    "// proofmark-allow <id> until <date>: <reason>",
    "// proofmark-allow RULE-ID until 2020-01-01: why",
    "// proofmark-allow test-skipped until YYYY-MM-DD: why",
    "// proofmark-allow markers are parsed here",
    "// proofmark-allow comments",
    "// proofmark-allow is read here, by hand",
    "// proofmark-allowance TS-01",
    "// proofmark-allow-list TS-01",
  ])("sees no marker in %j", (text) => expect(read(text)).toEqual([]));
});

describe.each([
  "// exception(<id>): <reason> until <expiry>",
  "// exception(<RULE-ID>) <reason> <YYYY-MM-DD>",
  "// exception: <id> until <expiry> <reason>",
  "# EXCEPTION {rule} {date} {why}",
  '/* standards-exception id=${ruleId} expires=${expiry} reason="${reason}" */',
  "-- waive[{{rule_id}}] | {{justification}} | review by {{date}}",
  "<!-- @allow until <date>: <rule> - <reason> -->",
  "// lint:ignore RULE-ID REASON (expires YYYY-MM-DD)",
  "// <id> waived until <expiry>: <reason>",
  "// deviation: <reason> [<id>] until <expiry>",
  "// exception(<id>) by <owner> until <expiry>: <reason>",
])("the template %s", (template) => {
  const fill = (id, expiry, reason) =>
    template
      .replace(/<(?:id|rule|RULE-ID)>|\$?\{+rule\w*\}+|RULE-ID/, id)
      .replace(/<(?:expiry|date|YYYY-MM-DD)>|\$?\{+(?:date|expiry)\}+|YYYY-MM-DD/, expiry)
      .replace(/<reason>|\$?\{+(?:why|reason|justification)\}+|REASON/, reason)
      .replace("<owner>", "web-team");

  it.each([
    ["TS-01", "2027-02-01", "vendor types are missing"],
    ["nolog", "2027-02-01", "broken since 2020-01-01 upstream"],
    ["ZZ-99", "2027-02-01", "vendor types are missing"],
    ["", "2027-02-01", "vendor types are missing"],
    ["TS-01", "", "vendor types are missing"],
    ["TS-01", "2027-02-01", ""],
    ["TS-01", "", ""],
  ])("reads the parts %j, %j and %j", (...parts) => {
    expect(read(fill(...parts), template)).toEqual([parts.join(" | ")]);
  });

  it("is not itself a marker, and its literal is in every marker", () => {
    expect(read(template, template)).toEqual([]);
    const [, literal] = markerLiterals([compileMarkerTemplate(template, "r.yml")]);
    expect(fill("TS-01", "2027-02-01", "x").toLowerCase()).toContain(literal);
  });
});

describe.each([
  "// exception: <id> until <expiry> <reason>",
  "// exception(<id>): <reason> until <expiry>",
  "// EXCEPTION <id> <reason> <expiry>",
])("prose under %s", (template) => {
  it.each([
    "// exception: thrown when the file is missing",
    "// Exception: the shop is shut until 2020-01-01",
    "// exception: UTF-8 decoding fails here",
    "// exception: JIRA-12 says to swallow it",
    "// exception: IOException",
    "// exception: non-blocking reads retry until 3 attempts fail",
    "// exception(e) is rethrown",
    "// exception handling is off until 2020-01-01",
    "// exceptions: TS-01 and TS-02",
    "// exception.printStackTrace();",
    "// exception",
  ])("is quiet: %s", (text) => expect(read(text, template)).toEqual([]));
});

it("reads a template's marker in any comment syntax, and its date in the template's order", () => {
  expect(read("# waive TS-01 01/02/2027 old", "// waive <id> <DD/MM/YYYY> <reason>")).toEqual([
    "TS-01 | 2027-02-01 | old",
  ]);
});

it.each([
  ["// no placeholders here", "it has no placeholder for the rule's ID"],
  ["// exception <ticket-id> <reason>", "it has no placeholder for the rule's ID"],
  ["// <id> <reason> <expiry>", "it needs a keyword before the reason"],
])("refuses the template %j", (template, fault) => {
  expect(() => compileMarkerTemplate(template, "r.yml:4")).toThrow(
    `r.yml:4: cannot interpret the exception_marker "${template}": ${fault}`,
  );
});

it("keeps the ID and the date, whatever the reason says", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[\w ,.:#()/-]{0,60}$/), (reason) => {
      expect(read(`// proofmark-allow TS-01 until 2027-02-01: see ${reason}`)).toEqual([
        expect.stringMatching(/^TS-01 \| 2027-02-01 \| see/),
      ]);
    }),
  );
});
