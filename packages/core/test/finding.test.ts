import { blocks, createFinding, orderFindings } from "@proofmark/core";
import { expect, it } from "vitest";

const INPUT = {
  kind: "test-skipped",
  severity: "blocking",
  path: "a.ts",
  line: 3,
  message: "m",
  help: "h",
  subject: "adds",
};
const finding = (changes = {}) => createFinding({ ...INPUT, ...changes });

it("keeps its id when it moves or is reworded, and gets a new one when it is about something else", () => {
  expect(finding({ line: 90, message: "other", severity: "important" }).id).toBe(finding().id);
  const others = [{}, { kind: "test-focused" }, { path: "b.ts" }, { subject: "subtracts" }, { value: "todo" }];
  expect(new Set(others.map((changes) => finding(changes).id)).size).toBe(others.length);
});

it("orders by severity, then place, and tells look-alikes apart", () => {
  const ordered = orderFindings([finding({ severity: "suggestion", line: 1 }), finding({ path: "b.ts" }), finding()]);
  expect(ordered.map(({ path, line }) => `${path}:${line}`)).toEqual(["a.ts:3", "b.ts:3", "a.ts:1"]);
  expect(new Set(ordered.map(({ id }) => id)).size).toBe(3);
});

it("blocks only when blocking and not excused", () => {
  const findings = [
    finding(),
    finding({ severity: "important" }),
    finding({ excusedBy: { by: "marker", reason: "r" } }),
  ];
  expect(findings.map(blocks)).toEqual([true, false, false]);
});
