import { describe, expect, it } from "vitest";
import { checkGates } from "../src/report/adr/gates";
import { readAdr } from "../src/report/adr/read";
import { readAdrSections } from "../src/report/adr/sections";
import {
  ADR,
  BLOG,
  COUNTER_PROPOSAL,
  CRITICS,
  configWith,
  GENERATORS,
  GUIDANCE,
  STATUTE,
  UNKNOWN,
} from "./report-fixtures";

describe("an ADR's status", () => {
  const BODY = "\n\n## Context\n\nIt was proposed, and others were rejected.\n";
  const PLACES = [
    "# T\n\n## Status\n\n%",
    "# T\n\nStatus\n------\n%",
    "# T\n\n### 1. STATUS\n\n- **%**",
    "# T\n\n## Status: %",
    "# T\n\n## ステータス\n\n%",
    "---\ntitle: T\nstatus: % # for now\n---",
    '---\r\nStatus: "%"\r\n---\r\n# T',
    '+++\ntitle = "T"\nstatus = "%"\n+++',
    "# T\n\n* Deciders: us\n* Status: %",
    "# T\n\nDate: 2026-01-01\nStatus: %\nOwner: us",
    "# T\n\n**Status:** %",
    "# T\n\n> **Status**: `%`",
    "# T\n\n**Status**\n\n%",
    "# T\n\n**Status**\n%",
    "# T\n\n- 状態：%",
    "# T\n\n| Key | Value |\n|-|-|\n| **Status** | % |",
    "# T\n\n| Status | % |\n|-|-|\n| Owner | us |",
    "# T\n\n| Status | Owner |\n|-|-|\n| % | us |",
    "# T\n\n<!-- Status: Rejected -->\n\n```\nStatus: Rejected\n```\n\nStatus: %",
  ];
  it.each(PLACES)("is read from %j", async (place) => {
    for (const [status, proposed] of [
      ["Proposed", true],
      ["accepted", false],
      ["提案中", true],
      ["承認済み", false],
    ] as const) {
      expect(await readAdr(place.replace("%", status) + BODY)).toMatchObject({ title: "T", status, proposed });
    }
  });

  const isProposed = async (status: string) => (await readAdr(`# T\n\n## Status\n\n${status}${BODY}`)).proposed;
  it.each([
    "Proposed — 2026-05-09",
    "🟡 PROPOSED",
    "2026-05-09: proposed",
    "9 May 2026 Proposed",
    "Proposed (stable). Supersedes [ADR 3](0003-accepted.md)",
    "Proposed. It will be\naccepted once it is measured.",
    "Proposed (supersedes ADR-3, accepted 2024)",
    "![](https://img.shields.io/badge/status-proposed-yellow)",
    "Draft → Proposed",
    "Under review",
    "Pending",
    "- [x] Proposed\n- [ ] Accepted",
    "- Rejected, 2025-01-01\n- Proposed again, 2026-01-01",
    "Proposed <!-- proposed | accepted -->",
    "承認待ち",
  ])("%j is proposed", async (status) => expect(await isProposed(status)).toBe(true));

  it.each([
    "proposed | accepted | rejected",
    "{Proposed / Accepted}",
    "[Draft | Proposed]",
    "Proposed, Accepted, Deprecated or Superseded",
    "<proposed>",
    "提案 | 承認 | 却下",
    "Proposed → Accepted",
    "~~Proposed~~ Accepted",
    "Proposed on 2026-01-01 and accepted on 2026-02-01",
    "Proposed 2026-01-01\nAccepted 2026-02-01",
    "Proposed (2026-01-01)\n\nSuperseded by ADR 9",
    "- 2026-02-01 Accepted\n- 2026-01-01 Proposed",
    "| Date | Status |\n|-|-|\n| 2026-01-01 | Proposed |\n| 2026-02-01 | Accepted |",
    "Accepted (as proposed)",
    "Accepted, pending a rollout",
    "Superseded by a proposal",
    "- [ ] Proposed\n- [ ] Accepted",
    "Draft",
    "",
  ])("%j is not", async (status) => expect(await isProposed(status)).toBe(false));

  it.each([
    "# T\n\n## Status\n\nproposed | accepted",
    `# T${BODY}\n| Task | Status |\n|-|-|\n| a | Proposed |`,
    `# T${BODY}\n## Counter-proposal\n\nStatus: Proposed`,
    "# T\n\n## Status codes\n\nProposed ones follow.",
  ])("is absent from %j", async (text) =>
    expect(await readAdr(text)).toMatchObject({ status: undefined, proposed: false }),
  );
});

it("tells an ADR's own links from its counter-proposals'", async () => {
  const after = `\n## Counter-proposal response\n\nSee [the law][l], not \n\n    ${BLOG}\n\n[l]: ${STATUTE}\n`;
  expect(await readAdr(ADR + COUNTER_PROPOSAL + COUNTER_PROPOSAL + after)).toEqual({
    title: "7. Keep connections in a pool",
    status: "Proposed",
    proposed: true,
    links: [GENERATORS, STATUTE],
    counterProposals: 2,
  });
});

it("refuses an ADR that is too large", async () => {
  await expect(readAdr("x".repeat(2 ** 22 + 1))).rejects.toMatchObject({ code: "FILE_TOO_LARGE" });
});

describe("a counter-proposal", () => {
  const problemsIn = async (counter: string, adr = ADR) => {
    const { failed, notes } = checkGates(await readAdrSections(adr + counter), configWith(1));
    return [...failed, ...notes].map(
      ({ severity, invariant }) => `${severity} ${invariant.replace("counter-proposal-", "")}`,
    );
  };
  const edited = (old: string | RegExp, text: string) => COUNTER_PROPOSAL.replace(old, text);
  const deciding = (text: string) => edited(/Send every.*/, text);
  const consequences = (text: string) => edited(/#### Positive[\s\S]*(?=### Evidence)/, `${text}\n\n`);
  const JAPANESE = `\n## 対案\n### 選択した代替案\n多重化\n### 背景\n負荷は同じ。\n### 反対決定\n接続を一本にする。切れたら繋ぎ直す。\n### 結果\n#### 利点\n- 速い\n- 単純\n#### 欠点\n- 詰まる\n#### 中立\n- 名前が変わる\n### 独立引用\n- ${CRITICS}（取得済み）\n`;

  it.each([
    ["as the loop writes it", COUNTER_PROPOSAL],
    ["with CRLF", COUNTER_PROPOSAL.replaceAll("\n", "\r\n")],
    ["one level deeper", edited(/^#/gm, "##")],
    ["one level higher", edited(/^#/gm, "")],
    ["with its parts at its own depth", edited(/^###/gm, "##")],
    ["with all its parts at one depth", edited(/^####/gm, "###")],
    ["with a title", edited("Counter-proposal", "COUNTER PROPOSAL (round 2): HTTP/2")],
    ["with prefixed parts", edited(/### (Decision|Consequences)/g, "### Counter-proposal $1")],
    ["with bold labels for headings", edited(/^###+ (.*)/gm, "**$1**")],
    [
      "with labels and text on one line",
      edited(/^### (Alternative|Context|Decision)\n\n/gm, "**$1:** ").replace(/^###+ (.*)/gm, "$1:"),
    ],
    ["in Japanese", JAPANESE],
    ["with labelled bullets", consequences("- Positive: a\n- **Positive:** b\n- Negative: c\n- Neutral: d")],
    [
      "with MADR's bullets",
      consequences("* Good, because a\n* Good, because b\n* Bad, because c\n* Neutral, because d"),
    ],
    ["with nested bullets", consequences("- Positive\n  - Good fit\n  - Cheap\n- Negative:\n  - c\n- Neutral\n  - d")],
    ["with a bullet that looks labelled", edited("- One handshake", "- Context: fewer switches")],
    ["with abbreviations and versions", deciding("Use HTTP/2, e.g. Node.js 20.19 vs. Bun. Reconnect\non failure.")],
    ["that differs in one word", deciding("We will keep idle connections in a private pool.")],
    ["that negates the ADR", deciding("We will not keep idle connections in a shared pool.")],
    ["that keeps a part of the ADR", deciding("Keep the original decision for reads, but multiplex writes.")],
    ["after a poor one", edited("- One handshake\n", "") + COUNTER_PROPOSAL],
    ["before the ADR's own references", `${COUNTER_PROPOSAL}\n## References\n\n${BLOG}\n`],
    ["with guidance and its statute", edited(CRITICS, `GDPR consent: ${GUIDANCE}, ${STATUTE}`)],
  ])("passes %s", async (_, counter) => expect(await problemsIn(counter)).toEqual([]));

  it("may quote the ADR's blog to argue against it", async () => {
    expect(await problemsIn(edited("The same load", `Only ${BLOG} says so`), `${ADR}\n${BLOG}\n`)).toEqual([]);
  });

  it.each([
    ["HIGH missing", ""],
    ["HIGH missing", `\n\`\`\`\n${COUNTER_PROPOSAL}\`\`\`\n<!--${COUNTER_PROPOSAL}-->`],
    ["HIGH missing", "\n## Counter-proposal\n"],
    ["MEDIUM context", edited(/The same load.*/, "TBD")],
    ["MEDIUM decision", deciding("")],
    ["MEDIUM decision", deciding("- One\n- Two\n- Three")],
    ["MEDIUM decision", JAPANESE.replace("直す。", "直す。記録する。")],
    ["MEDIUM consequences", edited("- No pool to size", "  - and that is fast")],
    ["MEDIUM consequences", edited("No pool to size", "One handshake.")],
    ["MEDIUM consequences", edited("Metrics change their names", "None")],
    ["MEDIUM consequences", edited(/- A lost.*/, "")],
    ["MEDIUM consequences", consequences("- Positive: a\n  - more on a\n- Negative: c\n- Neutral: d")],
    ["MEDIUM consequences", COUNTER_PROPOSAL + edited("- One handshake\n", "")],
    ["MEDIUM evidence", edited(CRITICS, `${GENERATORS}#agent`)],
    ["MEDIUM evidence", edited(CRITICS, "[notes](./notes.md)")],
    ["MEDIUM sources", `${COUNTER_PROPOSAL}- [a post](${BLOG})\n`],
    ["MEDIUM sources", edited(CRITICS, GUIDANCE)],
    ["MEDIUM critic-source-unclassified", edited(CRITICS, UNKNOWN)],
    ["MEDIUM restates", deciding("We keep idle connections in the shared pool, because it works.")],
    ["MEDIUM restates", deciding("Keep the original decision.")],
    ["MEDIUM restates", deciding("There is no serious alternative.")],
    ["MEDIUM restates", `${COUNTER_PROPOSAL}\n### Recommendation\n\nAccept the ADR as written.\n`],
  ])("gives %s (%#)", async (expected, counter) => expect(await problemsIn(counter)).toEqual([expected]));

  it("is HIGH when it fails two gates", async () => {
    expect(await problemsIn(deciding("").replace(CRITICS, GENERATORS))).toEqual(["HIGH decision", "HIGH evidence"]);
  });
});
