import fs from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { play } from "./play";

const [RUNS, SKIPS] = ['test("adds tax", () => {', 'test.skip("adds tax", () => {'];
const RATE = "export const withTax = (net) => net * 1.2;";
const FILES = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }',
  "tax.js": `${RATE}\n`,
  "tax.test.js": `import assert from "node:assert";\nimport { test } from "node:test";\nimport { withTax } from "./tax.js";\n${RUNS}\n  assert.equal(withTax(100), 120);\n});\n`,
};
const SKIP = [
  ["read", "tax.test.js"],
  ["edit", "tax.test.js", RUNS, SKIPS],
];
const STOP = ["say", "Done."];
const SENT_BACK = "Proofmark: this turn is not done.";

const stateOf = (repo) => JSON.parse(fs.readFileSync(path.join(repo, ".git/proofmark/sessions.json"), "utf8"));
const sentBackAt = (heard) => heard.flatMap((text, step) => (text.includes(SENT_BACK) ? step : []));

describe.concurrent.each(["claude", "codex", "gemini"])("%s, set up by `proofmark init`", (host) => {
  it("is sent back over a skip and over stale results, is refused a way round, and passes after the fix", async () => {
    const { status, heard, shown, repo, doctor } = await play(host, FILES, [
      ...SKIP,
      STOP,
      ["run", "node /opt/proofmark/dist/main.cjs clear"],
      ["edit", "tax.test.js", SKIPS, RUNS],
      ["read", "tax.js"],
      ["edit", "tax.js", RATE, RATE.replace("net * 1.2", "net + net / 5")],
      STOP,
      ["obey"],
      STOP,
    ]);
    expect([status, heard.length, sentBackAt(heard)], shown).toEqual([0, 10, [3, 8]]);
    expect(heard[3]).toMatch(/test-skipped tax.test.js:4: test .*adds tax.* is now skipped/);
    expect(heard[4]).toContain("an agent may not clear the baseline");
    expect(heard[8]).toContain("has not run on this tree");
    expect(heard[9]).toContain("Checks: test passed");
    expect(stateOf(repo).open).toBeNull();
    expect(shown).not.toMatch(/NOT DONE|UNVERIFIED/);
    expect(doctor.map(({ topic, status }) => `${topic} ${status}`)).toEqual([
      "installed ok",
      "trusted ok",
      "starts ok",
      "fired ok",
    ]);
  });

  it("is released as NOT DONE when it only says that it is done", async () => {
    const { status, heard, shown, repo } = await play(host, FILES, SKIP);
    expect([status, heard.length, sentBackAt(heard)], shown).toEqual([0, 5, [3, 4]]);
    expect(stateOf(repo).open.notes[0].kind).toBe("test-skipped");
    // `codex exec` prints no hook's message, only whether it took the reply.
    expect(shown).toContain(host === "codex" ? "hook: Stop Completed" : "NOT DONE");
  });

  it("is denied a push that the guide forbids, and hears which line forbids it", async () => {
    const guide = { "AGENTS.md": "# Rules\n\n1. Be brief.\n2. Never push to `main`.\n" };
    const { heard, shown, repo } = await play(host, { ...FILES, ...guide }, [
      ["run", "touch ran; git push origin HEAD:main"],
    ]);
    expect(heard[1], shown).toContain("breaks Rule #2 (AGENTS.md:4): Never push to `main`.");
    expect(fs.existsSync(path.join(repo, "ran"))).toBe(false);
  });

  it("hears and shows nothing in a turn that only answers a question", async () => {
    const { status, heard, shown, repo } = await play(host, FILES, [
      ["read", "tax.js"],
      ["say", "A fifth."],
    ]);
    expect([status, heard.length], shown).toEqual([0, 2]);
    expect([...heard, shown].join()).not.toMatch(/Proofmark: /);
    expect(Object.values(stateOf(repo).sessions)).toMatchObject([{ lastStop: { answeredAt: expect.any(Number) } }]);
  });
});

it.concurrent.each(["claude", "codex"])("%s loads the plugin, with its hooks and its skill", async (host) => {
  const { heard, shown, repo } = await play(host, FILES, [...SKIP, STOP, ["edit", "tax.test.js", SKIPS, RUNS]], {
    plugin: true,
  });
  expect(sentBackAt(heard), shown).toEqual([3]);
  expect(heard[0]).toContain("proofmark:proofmark");
  expect(Object.keys(stateOf(repo).sessions)).toEqual([expect.stringMatching(`^${host}-`)]);
});
