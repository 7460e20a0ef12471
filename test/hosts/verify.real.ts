import { CRITERIA, NOTES, PASSING, REFUND, refund } from "@test/critics";
import { describe, expect, it } from "vitest";
import { inJail } from "./play";

const FILES = {
  ...REFUND.base,
  "refund.js": refund("0"),
  "proofmark.yml": JSON.stringify({ checks: [REFUND.check] }),
  ".claude/verification.yml": "implementation: { enabled: true }\n",
};
const answers = (host, answer) => [
  "send",
  host === "claude" ? { tool: "StructuredOutput", input: answer } : { say: JSON.stringify(answer) },
];
const WHOLE = { sources: [], position: "", levelReason: "", libraryConstraint: "none", blocked: "" };

describe.concurrent("a real host as the Critic", () => {
  it.each([
    ["claude", "amount < paid ? amount : paid", 0, "PASS", []],
    ["codex", "amount", 1, "ESCALATE", ["caps the refund"]],
  ])("%s implements the criteria as `%s`, unseen", async (host, value, exitCode, verdict, differing) => {
    const { status, result, heard } = await inJail("drive-verify.mjs", FILES, {
      host,
      args: ["implementation", "criteria.md"],
      change: { "criteria.md": CRITERIA, ...REFUND.change },
      script: [
        ["read", "refund.js"],
        ["edit", "refund.js", refund("0").trim(), refund(value).trim()],
        answers(host, { ...WHOLE, ...PASSING.implementation }),
      ],
    });
    expect([status, result.verdict], JSON.stringify(result)).toEqual([exitCode, verdict]);
    expect(result.report.critic).toMatchObject({ name: host, toolsObserved: true });
    expect(result.report.implementation.differences.map(({ test }) => test)).toEqual(
      differing.map((name) => expect.stringContaining(name)),
    );
    expect([heard.join().includes("=> 0;"), heard.join().includes("Math.min")]).toEqual([true, false]);
  });

  it("is not believed when it says that it fetched a page, and its host saw no such call", async () => {
    const claims = answers("claude", { ...PASSING.research, position: "" });
    const { status, result } = await inJail("drive-verify.mjs", FILES, {
      host: "claude",
      args: ["research", "notes.md"],
      change: { "notes.md": NOTES },
      script: [claims, claims],
    });
    expect([status, result.error?.message]).toEqual([2, expect.stringContaining("saw it open no source")]);
  });
});
