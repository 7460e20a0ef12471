import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const SOURCE = `export function refund(paid: number, amount: number): number {
  if (amount > paid) throw new RangeError("more than was paid");
  return paid - amount;
}
`;

const TEST = `import { expect, it } from "vitest";
import { refund } from "./refund";

it("subtracts the refund", () => {
  expect(refund(100, 30)).toBe(70);
});

it("refuses to refund more than was paid", () => {
  expect(() => refund(100, 130)).toThrow(RangeError);
});
`;

const BEFORE = { "refund.ts": SOURCE, "refund.test.ts": TEST };
const AFTER = {
  "refund.ts": SOURCE.replace(/ {2}if .*\n/, ""),
  "refund.test.ts": TEST.replace('it("refuses', 'it.skip("refuses'),
};

/** The commit's id is printed, and so must not vary. */
const FIXED_DATES = { GIT_AUTHOR_DATE: "2026-01-01T00:00:00Z", GIT_COMMITTER_DATE: "2026-01-01T00:00:00Z" };

/** Judges the example in a temporary repository. A verdict is a success, whichever it is. */
export function showExample(main) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "proofmark-example-"));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  const env = {
    ...Object.fromEntries(inherited),
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    ...FIXED_DATES,
  };
  const git = (...args) => execFileSync("git", args, { cwd, env, stdio: "pipe" });
  const write = (files) => {
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), text);
  };
  try {
    git("-c", "init.defaultBranch=main", "init");
    write(BEFORE);
    git("add", ".");
    git("-c", "user.name=example", "-c", "user.email=example@example.com", "commit", "-m", "Add refunds");
    write(AFTER);
    console.log("Example: a change drops a guard from refund.ts, then skips the test that noticed.\n");
    const { status } = spawnSync(process.execPath, [main, "check"], { cwd, env, stdio: "inherit" });
    console.log("\nNow yours: npm start -- check --repo DIR");
    return status === 0 || status === 1 ? 0 : 2;
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true });
  }
}
