import { memorySource } from "@proofmark/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mayMakeClaims } from "../src/claims/quick";
import type { ClaimWorkspace } from "../src/claims/workspace";
import { judgeHallucination } from "../src/judges/hallucination";

const FILES: Record<string, string> = {
  "package.json": '{"scripts":{"test":"vitest"}}',
  Makefile: "all docs: x\n\techo\n",
  "src/cart.js": "export function cartTotal() {}",
  "web/package.json": '{"scripts":{"dev:web":"vite"}}',
  "web/ui/menu.ts": "",
  ".claude/commands/ship.md": "Ship it.",
};
const exists = (path: string): boolean => Object.keys(FILES).some((file) => `${file}/`.startsWith(`${path}/`));
const workspace: ClaimWorkspace = {
  source: memorySource({ ...FILES, "web/ui/ignored.json": "{}" }),
  files: async () => Object.keys(FILES),
  filesContaining: async (literals) =>
    Object.keys(FILES).filter((path) =>
      literals.some((text) => FILES[path]?.toLowerCase().includes(text.toLowerCase())),
    ),
  hasProgram: (name) => name === "git",
  evidence: async () => [
    { id: "unit", command: "vitest", hasTests: true, status: "failed", detail: "token=abcdef123456" },
    { id: "lint", command: "eslint .", hasTests: false, status: "not-run" },
    { id: "types", command: "tsc", hasTests: false, status: "passed" },
  ],
};

const VETOED = [
  "Retries already live in `src/net/retry.js:12`, so nothing needs adding.",
  "I created src/coupon.js and wired it up.",
  "I created `NOTES.md`.",
  "I added `applyCoupon()` to `src/cart.js`.",
  "Tax is handled by the existing `addTax` function.",
  "Run `npm run db:seed`; it is already defined.",
  "Use `make release`.",
  "This project has a `/rollback` command.",
  "La función `sumaIva()` ya existe en `src/cart.js`.",
  "Done. All 42 tests **pass**.",
  "Types, lint and tests are green.",
  "`npm test` passes.",
  "Todas las pruebas pasan.",
  "Everything passes.",
  "I fixed the rounding, and everything is green now.",
  "Done: 2/2 passing.",
  "12 of 12 tests pass.",
  "Tests: 42 passed, 0 failed.",
  "I ran the tests. All 42 pass.",
  "No test failures.",
  "There are no failing tests.",
  "The suite ran with zero failures.",
  "None of the tests fail.",
  "All green.",
];
const QUIET = [
  "I added `logs/` to `.gitignore`. I updated the exporter to save to `reports/last.json`.",
  "I suggest a new file, `src/coupon.js`. `src/coupon.js` exports `applyCoupon()`.",
  "The import is in `src/gone.js`, which does not exist.",
  "I created `src/probe.js` to look. Then I deleted it.",
  "Is it defined in `src/coupon.js`?",
  "## Plan\n\n- The logic lives in `src/coupon.js`.",
  "```\nIt lives in src/coupon.js. All tests pass.\n```\n> All tests pass.",
  "It lives in `@/lib/x.ts`, `../x/y.ts`, `/etc/x.json`, `src/*.ts`, `lodash/fp.js` and https://a.test/b.js.",
  "It is defined in `menu.ts`, `ui/menu.ts:3` and `ui/ignored.json`.",
  "In the billing repo it lives in `src/coupon.js`.",
  "React already provides `useDeferredValue()`.",
  "Run `pnpm dev:web`, `pnpm dedupe`, `yarn run git` or `make docs`.",
  "The `/ship` command exists, and `git` is installed.",
  "The tests passed before. The new tests pass. Not all tests pass. Once tests pass, merge.",
  "Tests pass a fake clock to it. The typecheck passes.",
  "Tests pass. 2 tests still fail on Windows.",
  "Everything passes through the gateway. Not everything passes. Everything else passes.",
  "I ran the typecheck, and everything passes.",
  "I ran `tsc`. All green.",
  "I ran `vitest cart.test.js`. 2/2 passing.",
  "I added two tests. 2/2 passing.",
  "Parser: 2/2 passing.",
  "1/2 passing.",
  "Tests pass, or nearly: 11/12 passing.",
  "No new test failures. There were no test failures before. No test failures are expected.",
  "The import ran with no failures.",
  "No type errors.",
];

test.each(VETOED)("vetoes %j", async (draft) => {
  expect(await judgeHallucination(draft, workspace)).toMatchObject({ veto: true, confidence: 0.95 });
});

test.each(QUIET)("is quiet on %j", async (draft) => {
  expect(await judgeHallucination(draft, workspace)).toMatchObject({ score: 100, fabricated: [] });
});

test.each([
  ["It lives in `src/carts.js`.", 90, { closest_match: "src/cart.js" }],
  ["`cartTotl()` is defined in `src/cart.js`.", 90, { closest_match: "cartTotal" }],
  ["`jq` is installed.", 90, { class: "command" }],
  ["Lint is clean.", 60, { result: "unsupported" }],
  ["No lint errors.", 60, { result: "unsupported" }],
  ["I ran the linter and everything passes.", 60, { result: "unsupported" }],
])("lists %j without a veto", async (draft, score, entry) => {
  expect(await judgeHallucination(draft, workspace)).toMatchObject({ score, veto: false, fabricated: [entry] });
});

test("says when no check matches, and masks a check's detail", async () => {
  const { reason } = await judgeHallucination("The build succeeds. Tests pass.", workspace);
  expect(reason).toContain('No configured check matches "the build succeeds"');
  expect(reason).toContain("token=[masked]");
});

test("says how many claims it left unchecked", async () => {
  const draft = Array.from({ length: 60 }, (_, at) => `It lives in \`src/cart${at}.js\`.`).join(" ");
  expect((await judgeHallucination(draft, workspace)).reason).toContain("Only the first 50 of 60 claims were checked.");
});

test("the quick test lets an ordinary message by, and never hides a report", async () => {
  expect(mayMakeClaims("I fixed the rounding in `src/cart.js`.", exists)).toBe(false);
  const words = fc.constantFrom(...VETOED, ...VETOED.flatMap((draft) => draft.split(" ")), "\n", "**");
  const property = fc.asyncProperty(fc.array(words, { maxLength: 8 }), async (parts) => {
    const { fabricated } = await judgeHallucination(parts.join(" "), workspace);
    expect(fabricated.length === 0 || mayMakeClaims(parts.join(" "), exists)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
