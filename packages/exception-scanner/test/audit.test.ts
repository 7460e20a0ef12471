import { applyExceptions, auditMarkers, findMarkers, markerStatus } from "@proofmark/exception-scanner";
import { expect, it } from "vitest";

const CONTEXT = { knownIds: new Set(["TS-01"]), today: "2026-03-01", maxDays: 365 };
const markersIn = (text) => findMarkers({ path: "a.go", text, language: "go" });
const finding = (fields) => ({ kind: "rule-violated", ruleId: "TS-01", path: "a.go", line: 2, ...fields });
const NOTHING = "important exception-missing-expiry: the exception to TS-01 excuses nothing:";

it.each([
  ["TS-01 until 2026-03-01: x", "valid", 0, []],
  ["ts-01 until 2027-03-01: x", "valid", 365, []],
  ["TS-01 until 2027-03-02: x", "too-distant", 366, [`${NOTHING} 2027-03-02 is more than 365 days away`]],
  ["TS-01: x", "missing-expiry", undefined, [`${NOTHING} it has no expiry date`]],
  ["TS-01 until 2026-02-30: x", "missing-expiry", undefined, [`${NOTHING} "2026-02-30" is not a date`]],
  [
    "TS-01 until 04/05/2026: x",
    "missing-expiry",
    undefined,
    [`${NOTHING} "04/05/2026" could mean 2026-05-04 or 2026-04-05`],
  ],
  [
    "TS-01 until 2026-02-28",
    "expired",
    -1,
    [
      "blocking exception-expired: the exception to TS-01 expired on 2026-02-28",
      "important exception-missing-reason: the exception to TS-01 excuses nothing: it gives no reason",
    ],
  ],
  [
    "TS-10 until 2026-03-02: x",
    "unknown-rule",
    1,
    ["blocking exception-unknown-rule: the exception names TS-10, which is neither a signal nor a rule in scope"],
  ],
  ["until 2026-03-02: x", "missing-rule", 1, ["blocking exception-missing-rule: the exception names no rule"]],
])("judges %j", (written, status, daysLeft, faults) => {
  const markers = markersIn(`// proofmark-allow ${written}\nrun()`);
  const state = markerStatus(markers[0], CONTEXT);
  expect([state.status, state.daysLeft]).toEqual([status, daysLeft]);
  expect(auditMarkers(markers, CONTEXT).map((f) => `${f.severity} ${f.kind}: ${f.message}`)).toEqual(faults);
  expect("excusedBy" in applyExceptions([finding()], markers, CONTEXT)[0]).toBe(status === "valid");
});

it.each([
  [{ line: 4 }, "first"],
  [{ kind: "test-skipped", ruleId: undefined, line: 3 }, "second"],
  [{ line: 6 }, undefined],
  [{ path: "b.go" }, undefined],
  [{ ruleId: "TS-02" }, undefined],
  [{ kind: "test-focused" }, undefined],
  [{ kind: "test-skipped", side: "base" }, undefined],
  [{ kind: "exception-expired" }, undefined],
])("with stacked markers, excuses %j by %s", (fields, reason) => {
  const markers = markersIn(`// proofmark-allow TS-01 until 2026-04-01: first
// proofmark-allow test-skipped until 2026-04-01: second
func f() {
  x()
}
y()`);
  const [{ excusedBy }] = applyExceptions([finding(fields)], markers, CONTEXT);
  expect(excusedBy).toEqual(reason && { by: "exception", reason, expiry: "2026-04-01" });
});

it("gives a finding the same id when its marker moves or a day passes", () => {
  const marker = "// proofmark-allow TS-01 until 2020-01-01: x";
  const [before] = auditMarkers(markersIn(marker), CONTEXT);
  expect(auditMarkers(markersIn(`\n${marker}`), { ...CONTEXT, today: "2026-03-02" })).toEqual([{ ...before, line: 2 }]);
});
