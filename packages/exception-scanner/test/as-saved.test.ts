import { ProofmarkError } from "@proofmark/core";
import { compileMarkerTemplate, findMarkers } from "@proofmark/exception-scanner";
import fc from "fast-check";
import { expect, it } from "vitest";

const TEMPLATE = "// excepción(<id>): <reason> until <expiry>";
const read = (text, template = TEMPLATE) =>
  findMarkers({ path: "a.ts", text }, [compileMarkerTemplate(template, "r.yml:1")], ["AÑO-1"]);

it.each([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
  ["NFD", "NFD"],
])("reads a marker in %s with a template in %s", (marker, template) => {
  const text = "// excepción(AÑO-1): el café until 2027-02-15".normalize(marker);
  expect(read(text, TEMPLATE.normalize(template))).toMatchObject([
    { ruleIds: ["AÑO-1"], reason: "el café", expiry: { date: "2027-02-15" } },
  ]);
});

it.each([
  "2027-02-15  \t",
  "2027/2/15",
  "2027.02.15",
  "15.02.2027",
  "02/15/2027",
  "15-FEB-2027",
  "Feb. 15th, 2027",
  "2027‑02‑15",
  "2027-02-15T10:00:00Z",
  "20270215",
])("reads the date %j in either place, after a keyword in capitals", (date) => {
  const text = `// EXCEPCIÓN(año-1): slow UNTIL ${date}\r\nf();\r\n// Proofmark-Allow\u00a0AÑO-1 Until ${date}: slow\r\n`;
  const marker = { reason: "slow", expiry: { date: "2027-02-15" } };
  expect(read(text)).toMatchObject([marker, marker]);
});

const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(""));
const MARKS = [..." ([{)]}\\^$*+?.|:-@é例"];

it("refuses a template in its own words, or reads any comment by it", () => {
  const words = ["waive", "until ", "<id>", "<id>", "<reason>", "<expiry>", "<owner>", "{rule}", "ID", "/*"];
  fc.assert(
    fc.property(textOf(...MARKS, ...words), textOf(...MARKS, "A-1", "2027-02-15"), (template, filler) => {
      const written = `// waive${template}`;
      try {
        read(`${written.replace(/<\w+>/g, () => filler)}\n// waive ${filler}`, written);
      } catch (error) {
        expect(error).toBeInstanceOf(ProofmarkError);
      }
    }),
    { numRuns: 300 },
  );
});

it("reads back a marker that fills in its template, in any order of the parts", () => {
  const parts = fc.shuffledSubarray(["<id>", "until <expiry>", "reason: <reason>"], { minLength: 3 });
  const [keyword, gap] = [fc.constantFrom("waive", "@skip-rule", "c++:allow"), fc.constantFrom(" ", ", ", " | ", "; ")];
  fc.assert(
    fc.property(keyword, parts, gap, (word, order, between) => {
      const template = `// ${word} ${order.join(between)}`;
      const text = template.replace("<id>", "AÑO-1").replace("<expiry>", "2027-02-15").replace("<reason>", "too slow");
      expect(read(text, template)).toMatchObject([
        { ruleIds: ["AÑO-1"], reason: "too slow", expiry: { date: "2027-02-15" } },
      ]);
    }),
    { numRuns: 60 },
  );
});
