import { ProofmarkError } from "@proofmark/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readCitations } from "../src/citations/document";
import { readReviewBlocks } from "../src/parity/blocks";
import { readAdr } from "../src/report/adr/read";
import { parseVerificationReport } from "../src/report/parse";
import { validateVerificationReport } from "../src/report/validate";
import { ADR, configWith, filledTemplate, finding, soundReport, TODAY } from "./report-fixtures";

const BLOCK = "### Self-review — Architect (round 1)\nSCORE: 0.78\nSEVERITY: MAJOR\n";
const REPORT = { ...soundReport("research"), findings: [finding("HIGH", { locator: "Claim #1" })] };
const cited = (text: string) => readCitations("a.md", text, "<!-- cite-allow: <reason> -->");

describe("Markdown past a limit", () => {
  it.each([
    ["more than 100,000 lines", "\n".repeat(100_001)],
    ["more than 250,000 Markdown elements", "- a\n".repeat(51_000)],
    ["too many brackets", "![".repeat(50_000)],
  ])("is refused, or not measured, for %s", async (cause, text) => {
    await expect(readAdr(ADR + text)).rejects.toThrow(cause);
    expect(await cited(text)).toMatchObject({
      wasRead: false,
      notMeasured: [{ reason: expect.stringContaining(cause) }],
    });
  });

  it("hides nothing below a list that is too deep", async () => {
    const deep = `${"- ".repeat(60)}a\n\n`;
    await expect(readReviewBlocks(deep + BLOCK)).rejects.toThrow("nested too deeply at line 1");
    await expect(readAdr(deep + ADR)).rejects.toThrow("the ADR at line 1: its lists or quotations are nested");
  });
});

it("reads a status after an emoji's name, and after a row of numbers between colons", async () => {
  for (const before of [":1st_place_medal: ", ":1:".repeat(100)]) {
    expect((await readAdr(`Status: ${before}Proposed`)).proposed).toBe(true);
    expect((await readAdr(`Status: ${before}unknown`)).proposed).toBe(false);
  }
});

it.each([
  ["has a key twice", JSON.stringify(REPORT).replace(/}$/, ',"findings":[]}')],
  ["is not valid JSON", `// saved by hand\n${JSON.stringify(REPORT)}`],
  ["nested more than 500 deep", `{"a":${"[".repeat(501)}`],
  ["holds more than", `{"findings":[${"{},".repeat(30_000)}{}]}`],
])("refuses a JSON report that %s", async (cause, text) => {
  await expect(parseVerificationReport(text, "r.json")).rejects.toThrow(cause);
});

describe("with pieces cut out and put in", () => {
  const piece = fc.constantFrom(
    ...'\n,\r,\0,\ud800,\u00a0,e\u0301,|,- ,> ,#,```,<!--,-->,<pre>,[,](,[x] ,:,{,},",null,9999999999,HIGH,http://'.split(
      ",",
    ),
  );
  const edits = fc.array(fc.tuple(fc.nat(9973), fc.nat(30), piece), { maxLength: 5 });
  const mangled = (text: string) =>
    edits.map((all) =>
      all.reduce((rest, [place, cut, put]) => {
        const at = Math.floor((place / 9973) * rest.length);
        return rest.slice(0, at) + put + rest.slice(at + cut);
      }, text),
    );

  it.each([filledTemplate(REPORT), JSON.stringify(REPORT)])(
    "a report (%#) is judged or refused in words",
    async (text) => {
      const property = fc.asyncProperty(mangled(text), async (written) => {
        const outcome = await parseVerificationReport(written, "r").catch((error) => error);
        if (outcome instanceof Error) return outcome instanceof ProofmarkError && outcome.code === "REPORT_INVALID";
        return Array.isArray(await validateVerificationReport(outcome, { config: configWith(2), today: TODAY }));
      });
      await fc.assert(property, { numRuns: 150 });
    },
  );

  it("a review block has its values or says what it lacks, and the one above it is untouched", async () => {
    const property = fc.asyncProperty(mangled(BLOCK), async (written) => {
      const [first, ...others] = await readReviewBlocks(`${BLOCK}\n# Next\n\n${written}`);
      expect(first).toMatchObject({ line: 1, score: 0.78, severity: "MAJOR", malformed: [] });
      for (const { persona, round, score, severity, malformed } of others)
        expect(![persona, round, score, severity].includes(null) || malformed.length > 0).toBe(true);
    });
    await fc.assert(property, { numRuns: 300 });
  });
});
