import path from "node:path";
import { commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";
import { check, checkCitations, formatCitations } from "../src";

const [ADR, OTHER, CONFIG] = ["docs/adr/1.md", "docs/adr/2.md", ".claude/verification.yml"];
const [OLD, NEW] = ["https://dev.to/old", "https://medium.com/new"];
const BODY = "# Timeouts\n\nEvery request is cancelled after ten seconds, and tried once more.\n\n";
const WHY = "<!-- cite-allow: advice that we reject -->";

const cited = ({ findings }) =>
  findings
    .filter(({ kind }) => kind.startsWith("citation-"))
    .map(({ severity, path, line, excusedBy }) => `${excusedBy ? "excused" : severity} ${path}:${line}`);

describe("check", () => {
  const start = { [ADR]: `${BODY}${OLD}\n` };
  it.each([
    ["a new link", {}, { [ADR]: `${BODY}${OLD}\n${NEW}\n` }, [`blocking ${ADR}:6`]],
    ["a new link with a reason", {}, { [OTHER]: `${NEW} ${WHY}\n` }, [`excused ${OTHER}:1`]],
    ["an old link, moved and respelled", {}, { [ADR]: `[t](${OLD}/#top)\n${BODY}` }, []],
    ["a renamed document", {}, { [ADR]: null, [OTHER]: start[ADR] }, []],
    ["a link moved to another document", {}, { [ADR]: BODY, [OTHER]: `See ${OLD}\n` }, []],
    ["a link repeated in another document", {}, { [OTHER]: `See ${OLD}\n` }, [`blocking ${OTHER}:1`]],
    ["a removed escape", { [ADR]: `${WHY}\n${OLD}\n` }, { [ADR]: `${OLD}\n` }, [`blocking ${ADR}:1`]],
    ["a removed fence", { [ADR]: `~~~\n${OLD}\n~~~\n` }, { [ADR]: `${OLD}\n` }, [`blocking ${ADR}:1`]],
    ["another kind of document", {}, { "README.md": NEW }, []],
    ["the check off on the target", { [CONFIG]: "citation_discipline: { enabled: false }" }, { [OTHER]: NEW }, []],
    [
      "a change that turns it off",
      {},
      { [CONFIG]: "citation_discipline: { enabled: false }", [OTHER]: NEW },
      [`blocking ${OTHER}:1`],
    ],
    [
      "a first config, which only tightens",
      {},
      {
        [CONFIG]: "citation_discipline: { paths: [notes], sources: { primary: [medium.com] } }",
        [OTHER]: NEW,
        "notes/a.md": NEW,
      },
      [`blocking ${OTHER}:1`, "blocking notes/a.md:1"],
    ],
    [
      "a branch of this project",
      { "src/a.ts": "" },
      { [OTHER]: "https://github.com/a/b/blob/main/src/a.ts (retrieved: 2020-01-01)" },
      [`important ${OTHER}:1`],
    ],
  ])("%s", async (_, before, after, expected) => {
    const repo = repoWith({ ...start, ...before });
    write(repo, after);
    expect(cited(await check({ repo, static: true, measure: false }))).toEqual(expected);
  });

  it("judges a bare repository, a patch, and a patch without its files", async () => {
    const [repo, bare] = [repoWith(start), tempDir()];
    commit(repo, { [ADR]: `${BODY}${OLD}\n${NEW}\n` });
    git(bare, "clone", "-q", "--bare", repo, ".");
    const patch = Buffer.from(`${git(repo, "diff", "-U1", "HEAD~")}\n`);
    expect(cited(await check({ repo: bare, base: "main~", head: "main" }))).toEqual([`blocking ${ADR}:6`]);
    expect(cited(await check({ repo, patch }))).toEqual([`blocking ${ADR}:6`]);
    expect(cited(await checkCitations({ repo: bare }))).toEqual([`blocking ${ADR}:5`, `blocking ${ADR}:6`]);
    const alone = await check({ repo: tempDir(), patch });
    expect(cited(alone)).toEqual([`important ${ADR}:6`]);
    expect(alone.notMeasured).toContainEqual({
      what: ADR,
      reason: expect.stringContaining("its citations cannot block"),
    });
  });

  it("names a configured path that is not there", async () => {
    const repo = repoWith({ [CONFIG]: "citation_discipline: { paths: [docs/ard] }" });
    write(repo, start);
    expect((await check({ repo })).notMeasured).toContainEqual({
      what: "docs/ard",
      reason: expect.stringContaining("matches no"),
    });
  });
});

describe("checkCitations", () => {
  it("reads what people save, an ignored knowledge folder too, and says what it left out", async () => {
    const repo = repoWith({ ".gitignore": ".claude\n", "docs/adr/3.rst": NEW, [OTHER]: `${WHY}\n\nx\n` });
    write(repo, { [ADR]: Buffer.from(`\ufeffx\r\n${OLD}\r\n`, "utf16le"), ".claude/learn/knowledge/a.md": NEW });
    const report = await checkCitations({ repo });
    expect(cited(report)).toEqual(["blocking .claude/learn/knowledge/a.md:1", `blocking ${ADR}:2`]);
    expect(report.notMeasured.map(({ what }) => what)).toEqual([
      `${OTHER}:1`,
      "docs/adr/3.rst",
      "whether the links are alive",
    ]);
  });

  it("takes files, folders and globs, also where the check is off", async () => {
    const repo = repoWith({
      [CONFIG]: "citation_discipline: { enabled: false }",
      "a.md": NEW,
      "b/b.md": NEW,
      "c/c.md": NEW,
    });
    const read = async (...paths) => (await checkCitations({ repo, paths })).documents;
    expect(await read("a.md", path.join(repo, "b"), "c/*.md", "b/b.md")).toEqual(["a.md", "b/b.md", "c/c.md"]);
    expect(await read(repo)).toEqual(["a.md", "b/b.md", "c/c.md"]);
    await expect(read("d")).rejects.toMatchObject({ code: "DOCUMENT_MISSING" });
    expect(formatCitations(await checkCitations({ repo }))).toMatch(/^Nothing checked: citation discipline is off\./);
  });

  it.each(["enabled: no way", "enabeld: true", "paths: [../a]"])("refuses `%s`", async (setting) => {
    const repo = repoWith({ [CONFIG]: `citation_discipline:\n  ${setting}\n` });
    await expect(checkCitations({ repo })).rejects.toMatchObject({ code: "POLICY_INVALID" });
  });

  it("says plainly that it read nothing", async () => {
    const repo = repoWith({ [CONFIG]: "citation_discipline: { paths: [docs/ard] }", [ADR]: NEW });
    expect(formatCitations(await checkCitations({ repo }))).toMatchInlineSnapshot(`
      "Nothing checked: no document was read in docs/ard. Name a PATH, or set citation_discipline.paths in .claude/verification.yml.
      Not checked: docs/ard (a path in citation_discipline.paths that matches no document).
      "
    `);
  });

  it("sums up a crowd of suggestions", async () => {
    const crowd = [1, 2, 3, 4, 5, 6].map((n) => `https://tc39.es/${n} https://v${n}.example.com`);
    const repo = repoWith({ [ADR]: [NEW, ...crowd].join("\n") });
    expect(formatCitations(await checkCitations({ repo }))).toMatchInlineSnapshot(`
      "blocking[citation-secondary]: https://medium.com/new is a blog, not a primary source
       --> docs/adr/1.md:1
        |
      1 | https://medium.com/new
        |
      help: cite the reference, standard or source code that the claim rests on; if it must stay, write \`<!-- cite-allow: <reason> -->\` on its line or the one above
      more: proofmark explain citation-secondary

      suggestion[citation-unclassified]: cannot tell the tier of links to v1.example.com, v2.example.com, v3.example.com, v4.example.com, v5.example.com, v6.example.com
      help: see that it is a primary source; then list it under citation_discipline.sources in .claude/verification.yml; --json has each place

      suggestion[citation-undated]: 6 links lack a sound retrieval date, in docs/adr/1.md (6)
      help: write \`(retrieved: YYYY-MM-DD)\` after the link, with the day it was read; --json has each place

      Blocked: 1 blocking finding, 12 suggestions. Read 1 document with 13 links: 6 primary, 1 secondary, 6 unclassified.
      Not checked: whether the links are alive (that needs --live).
      "
    `);
  });
});
