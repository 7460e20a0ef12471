import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { citationFaults, citationFindings, documentMatcher, readCitations } from "../src";

const ESCAPE = "<!-- cite-allow: <reason> -->";
const [A, B] = ["https://dev.to/a", "https://dev.to/b"];
const RFC = "https://www.rfc-editor.org/rfc/rfc9110";
const GUIDE = "https://www.edpb.europa.eu/our-work-tools/our-documents/guidelines/consent_en";
const LAW = "https://eur-lex.europa.eu/eli/reg/2016/679/oj";
const FENCE = "```";

async function linksIn(text, path = "a.md") {
  return (await readCitations(path, text, ESCAPE)).citations.map(({ line, url }) => `${line} ${url}`);
}

async function findingsIn(text, { pattern = ESCAPE, ...context } = {}) {
  const document = await readCitations("a.md", text, pattern);
  const sources = { primary: [], secondary: [] };
  return citationFindings(citationFaults(document, { sources, today: "2027-01-01", ...context }), pattern);
}

describe("finding links", () => {
  it.each([
    ["inline", `x\ny [t](${A} "title")`, [`2 ${A}`]],
    ["wrapped text", `[one\ntwo](${A}) and\n${B}`, [`2 ${A}`, `3 ${B}`]],
    ["after a code span of two lines", `\`one\ntwo\`\n${A}`, [`3 ${A}`]],
    ["a definition, once", `[t][r] and [r]\n\n[r]:\n  ${A}\n[unused]: <${B}>`, [`4 ${A}`, `5 ${B}`]],
    ["a definition under a comment", `[r] ![t][p]\n\n<!-- x -->\n[r]: ${A}\n[p]: ${B}`, [`4 ${A}`]],
    ["an address as a link's text", `[${A}](${RFC})`, [`1 ${RFC}`]],
    ["punctuation", `(${A}), **${B}**.`, [`1 ${A}`, `1 ${B}`]],
    ["brackets and underscores", `${A}_(b)_c_d!`, [`1 ${A}_(b)_c_d`]],
    ["two with no space", `${A},${B}`, [`1 ${A}`, `1 ${B}`]],
    ["Japanese", `詳細はhttps://qiita.comを参照、（${A}）。`, ["1 https://qiita.com", `1 ${A}`]],
    ["no scheme", "www.reddit.com/r/a, dev.to/a, acme.com/blog/a, src/dev.to/a", ["1 www.reddit.com/r/a", `1 ${A}`]],
    ["an entity", "[t](https://dev&#46;to/a)", [`1 ${A}`]],
    ["HTML", `<p>\n<a\n  href='${A}'>t</a></p>`, [`3 ${A}`]],
    ["Markdown in HTML", `<details>\n${FENCE}\n${B}\n\n${FENCE}\n[t](${A})\n</details>`, [`6 ${A}`]],
    ["a table", `| a | b |\n|---|---|\n| x | y |\n| ${A}|[t](${B}) |`, [`4 ${A}`, `4 ${B}`]],
    ["quotes, lists and headings", `> - x\n>   ${A}\n\n# ${B}`, [`2 ${A}`, `4 ${B}`]],
    ["footnotes", `x[^1][^2]\n\n[^1]: ${A}\n[^2]: See\n\n    ${B}`, [`3 ${A}`, `6 ${B}`]],
    ["an admonition", `!!! note\n\n    ${A}\n\nx\n\n    ${B}`, [`3 ${A}`]],
    ["front matter", `---\nimage: ${B}\nsee:\n\n     - "${A}"\n---\n${B}`, [`5 ${A}`, `7 ${B}`]],
    ["after an unclosed fence", `${FENCE}js\nx\n\n${A}`, [`4 ${A}`]],
    ["after an unclosed comment", `<!-- x\n\n${A}`, [`3 ${A}`]],
    ["after a comment", `<!-- ${B}\n\n${B} --> ${A}`, [`3 ${A}`]],
    ["a BOM and CR line ends", `\ufeffx\r\r${A}\r\n${B}`, [`3 ${A}`, `4 ${B}`]],
    ["no code", `\`${A}\` <code>${A}</code>\n\n    ${A}\n\n<pre>\n\n${A}\n</pre>\n\n> ~~~\n> ${A}\n> ~~~`, []],
    ["no pictures", `![t](${A}) ![t][p] <img src="${A}">\n\n[p]: ${B}`, []],
  ])("%s", async (_, text, links) => {
    expect(await linksIn(text)).toEqual(links);
  });

  it("MDX", async () => {
    const text = `import x from "${B}"\n\n<Tab>\n\n    <Link to={"${A}"} />\n\n    ~~~\n    ${B}\n\n    ~~~\n{/* ${B} */}\n</Tab>`;
    expect(await linksIn(text, "a.mdx")).toEqual([`5 ${A}`]);
  });

  it("gives every link the line that it is written on", async () => {
    const line = fc.constantFrom(
      "",
      "x",
      "- @",
      "> @",
      "  [t](@)",
      "<@>",
      "# @",
      "`a",
      "a\\",
      "|@|b|",
      "|-|-|",
      "<b>@",
      "~~~",
    );
    const property = fc.asyncProperty(fc.array(line, { maxLength: 12 }), async (shapes) => {
      const text = shapes.map((shape, at) => shape.replace("@", `${A}${at + 1}`)).join("\n");
      for (const found of await linksIn(text)) expect(found).toMatch(/^(\d+) \D+\1$/);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it.each(
    [
      ["x".repeat(2 ** 20 + 1), "over 1 MiB"],
      [`${A}\n`.repeat(10_001), "over 10000 links"],
      [`${">".repeat(200)} ${A}`, "nested too deeply"],
    ].map(([text, reason]) => [reason, text]),
  )("says what it did not read: %s", async (reason, text) => {
    const { notMeasured } = await readCitations("a.md", text, ESCAPE);
    expect(notMeasured).toEqual([{ what: "a.md", reason: expect.stringContaining(reason) }]);
  });
});

describe("an escape", () => {
  const WHY = "<!-- cite-allow: we reject `this` -->";
  it.each([
    ["beside the link", `${A} ${WHY}`, [true]],
    ["above it", `- x\n  ${WHY}\n  ${A}`, [true]],
    ["above a wrapped link", `${WHY}\n[a\nb](${A})`, [true]],
    ["over two lines", `<!--CITE-ALLOW: we reject\n  \`this\`-->\n${A}`, [true]],
    ["beside another link", `${A} ${WHY}\n${B}`, [true, false]],
    ["two lines above", `${WHY}\n\n${A}`, [false]],
    ["below", `${A}\n${WHY}`, [false]],
    ["in code", `\`<!-- cite-allow: why not -->\` ${A}`, [false]],
    ["above a definition", `[r]\n\n${WHY}\n[r]: ${A}`, [true]],
    ["at the only use", `[r] ${WHY}\n\n[r]: ${A}`, [true]],
    ["at one use of two", `[r] ${WHY}\n\n[r]\n\n[r]: ${A}`, [false]],
  ])("%s", async (_, text, excused) => {
    const excuses = (await findingsIn(text)).map(({ excusedBy }) => excusedBy ?? false);
    expect(excuses).toEqual(excused.map((is) => is && { by: "cite-allow", reason: "we reject `this`" }));
  });

  it.each([":", "", ": <reason>", ": TODO", ": ..."])("needs a reason, not `cite-allow%s`", async (rest) => {
    const [finding] = await findingsIn(`${A} <!-- cite-allow${rest} --> and <!-- more -->`);
    expect(finding.excusedBy).toBeUndefined();
    expect(finding.message).toContain("the escape on line 1 gives no reason");
  });

  it.each([
    ["{/* ok(<reason>) */}", "{/* ok(a rebuttal) */}"],
    ["ALLOW: <reason>", "ALLOW: a rebuttal"],
  ])("can be spelled %s", async (pattern, written) => {
    const findings = await findingsIn(`${A} ${written}\n\n${B} ${WHY}`, { pattern });
    expect(findings.map(({ excusedBy }) => excusedBy?.reason)).toEqual(["a rebuttal", undefined]);
  });
});

describe("a retrieval date", () => {
  it.each([
    `${RFC} (retrieved: 2026-09-14)`,
    `${RFC}, accessed 14 September 2026`,
    `[t](${RFC}) (**Last accessed on** Sept. 14,\n2026)`,
    `Retrieved September 14th, 2026, from ${RFC}`,
    `${RFC} （2026年9月14日閲覧）`,
    `- ${RFC}\n  - Retrieved: 2026/9/14`,
    `[t][r] (retrieved 14.09.2026)\n\n[r]: ${RFC}`,
    `| Source | Retrieved |\n|-|-|\n| ${RFC} | 2026-09-14 |`,
    `All links were retrieved on 2026-09-14.\n\n${RFC}`,
  ])("is read in %j", async (text) => {
    expect(await findingsIn(text)).toEqual([]);
  });

  it.each([
    [`${RFC} of 2022-06-01`, "has no retrieval date"],
    [`${RFC}\n${LAW} (retrieved: 2026-09-14)`, "has no retrieval date"],
    [`- ${RFC}\n- x (retrieved: 2026-09-14)`, "has no retrieval date"],
    [`${RFC} (retrieved: 01/02/2026)`, "was retrieved on 2026-02-01 or 2026-01-02: the date is ambiguous"],
    [`${RFC} (retrieved: 2026-02-30)`, "has a retrieval date that is not in the calendar"],
    [`${RFC} (retrieved: 2027-01-03)`, "was retrieved on 2027-01-03, which is yet to come"],
  ])("is faulted in %j", async (text, fault) => {
    expect(await findingsIn(text)).toMatchObject([
      { kind: "citation-undated", severity: "suggestion", message: `${RFC} ${fault}` },
    ]);
  });

  it("goes stale for a regulator's guidance alone", async () => {
    const on = (date) => findingsIn(`GDPR: ${LAW} ${GUIDE} (retrieved: ${date})`);
    expect(await on("2026-07-05")).toEqual([]);
    expect(await on("2026-07-04")).toMatchObject([
      { message: `${GUIDE} was last read on 2026-07-04, over 180 days ago` },
    ]);
  });

  it("is not asked of a link that only names a project or a person", async () => {
    expect(await findingsIn("https://nodejs.org https://github.com/acme/lib https://github.com/acme")).toEqual([]);
  });
});

const serious = async (text, context) =>
  (await findingsIn(text, context)).flatMap(({ kind, severity }) =>
    severity === "suggestion" ? [] : `${severity} ${kind}`,
  );

it.each([
  [`Consent: ${GUIDE}\nunder ${LAW}`, true],
  [`- Consent\n  - ${LAW}\n  - ${GUIDE}`, true],
  [`Consent: [g] under [l]\n\n[g]: ${GUIDE}\n[l]: ${LAW}`, true],
  [`Consent: [g]\n\n[l]\n\n[g]: ${GUIDE}\n[l]: ${LAW}`, false],
  [`- Consent: ${GUIDE}\n- ${LAW}`, false],
  [`| Consent |\n|-|\n| ${GUIDE} |\n| ${LAW} |`, false],
  [`Timeouts: ${GUIDE} ${LAW}`, false],
])("Tier 1.5 in %j is admitted: %s", async (text, admitted) => {
  expect(await serious(text)).toEqual(admitted ? [] : ["blocking citation-regulator"]);
});

it.each([
  ["blob/main/src/client.ts", "blocking"],
  ["blob/main/docs/api/client.md", "blocking"],
  ["blob/main/README.md#L10", "blocking"],
  ["blob/main/README.md", "important"],
  ["tree/main/examples", "important"],
  ["blob/main/src/ours.ts", "important"],
])("a link to %s is %s", async (page, severity) => {
  const context = { ownFiles: new Set(["src/ours.ts"]) };
  expect(await serious(`https://github.com/acme/lib/${page}`, context)).toEqual([`${severity} citation-unpinned`]);
});

it("reports an unknown host once in a document, and quotes no credential", async () => {
  const findings = await findingsIn("https://hunter2@example.com/a?token=abcdef123456\nhttps://example.com/b");
  expect(findings).toMatchObject([
    { line: 1, message: "example.com is unclassified: on no list of sources (2 links)" },
  ]);
  expect(JSON.stringify(findings)).not.toMatch(/hunter2|abcdef/);
});

it.each([
  [
    [],
    ["docs/adr/a.md", "apps/a/adr/b.MDX", "specs/1/a.md", ".claude/meta/prd/a.md"],
    ["README.md", "test/adr/a.md", "docs/adr/a.png"],
  ],
  [
    ["./notes/", "a\\b.md", "plans/*.md"],
    ["notes/x/a.md", "a/b.md", "plans/a.md"],
    ["docs/adr/a.md", "notes2/a.md"],
  ],
  [["!docs/adr/old"], ["docs/adr/a.md"], ["docs/adr/old/a.md", "README.md"]],
  [["."], ["README.md", "a/b.md"], []],
])("the paths %j cover %j", (paths, inside, outside) => {
  expect([...inside, ...outside].filter(documentMatcher(paths))).toEqual(inside);
});
