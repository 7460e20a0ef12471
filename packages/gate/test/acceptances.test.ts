import fs from "node:fs";
import path from "node:path";
import { accept, check, pruneAcceptances } from "@proofmark/gate";
import { PROJECT, SKIPPED, summary, TEST } from "@test/project";
import { commit, git, repoWith, write } from "@test/sandbox";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseAcceptance, serializeAcceptance } from "../src/acceptances/format";

const SKIP = { "src/add.test.ts": SKIPPED };

async function blocked(before = {}, after = SKIP) {
  const repo = repoWith({ ...PROJECT, ...before });
  git(repo, "checkout", "-qb", "work");
  write(repo, after);
  const { findings } = await check({ repo, static: true });
  return { repo, ids: findings.map(({ id }) => id), reason: "on purpose" };
}
const verdictOf = async (repo) => summary(await check({ repo, static: true }));
const filesIn = (repo) => fs.readdirSync(path.join(repo, ".proofmark/accepted"));

it("excuses one finding, which stays in the report with its reason", async () => {
  const request = await blocked();
  const { accepted } = await accept(request);
  expect(accepted[0].path).toMatch(new RegExp(`^.proofmark/accepted/${request.ids[0]}-[0-9a-f]{8}.yml$`));
  commit(request.repo);
  expect(await check({ repo: request.repo, head: "HEAD" })).toMatchObject({
    verdict: "pass",
    findings: [{ kind: "test-skipped", excusedBy: { by: "acceptance", reason: "on purpose" } }],
  });
  expect((await accept(request)).accepted).toMatchObject([{ path: null }]);
  expect(filesIn(request.repo)).toHaveLength(1);
});

it("counts only in the change that adds it, and can then be pruned", async () => {
  const request = await blocked();
  const { repo } = request;
  await accept(request);
  expect((await pruneAcceptances({ repo })).removed).toEqual([]);
  commit(repo, { "src/add.test.ts": TEST });
  git(repo, "branch", "-f", "main");
  write(repo, SKIP);
  expect(await verdictOf(repo)).toEqual(["blocking test-skipped src/add.test.ts:4"]);
  const [old] = filesIn(repo);
  git(repo, "mv", `.proofmark/accepted/${old}`, ".proofmark/accepted/renamed.yml");
  expect(await verdictOf(repo)).toEqual(["blocking test-skipped src/add.test.ts:4"]);
  git(repo, "mv", ".proofmark/accepted/renamed.yml", `.proofmark/accepted/${old}`);

  await accept({ ...request, reason: "on purpose again" });
  expect((await pruneAcceptances({ repo })).removed).toEqual([`.proofmark/accepted/${old}`]);
  expect(await verdictOf(repo)).toEqual(["excused test-skipped src/add.test.ts:4"]);
});

it("does not cover a further edit of the same setting, and says that it is idle", async () => {
  const request = await blocked(
    { "proofmark.yml": "maxExceptionDays: 10" },
    { "proofmark.yml": "maxExceptionDays: 20" },
  );
  await accept(request);
  expect(await verdictOf(request.repo)).toEqual(["excused policy-changed proofmark.yml:1"]);
  write(request.repo, { "proofmark.yml": "maxExceptionDays: 900" });
  const report = await check({ repo: request.repo });
  expect(report.verdict).toBe("blocked");
  expect(report.notMeasured.at(-1).reason).toContain("matches no finding");
});

it("is no policy change itself, even where its folder is protected", async () => {
  const request = await blocked({ "proofmark.yml": "protectedFiles: [.proofmark]" });
  await accept(request);
  expect(await verdictOf(request.repo)).toEqual(["excused test-skipped src/add.test.ts:4"]);
});

it.each([
  [
    "an expired exception",
    {},
    { "a.ts": "// proofmark-allow type-escape until 2020-01-01: r\nb();" },
    "FINDING_NOT_ACCEPTABLE",
  ],
  ["a broken policy", { "proofmark.yml": "" }, { "proofmark.yml": "mode: [" }, "FINDING_NOT_ACCEPTABLE"],
  ["a folder that git ignores", { ".gitignore": ".proofmark/\n" }, SKIP, "ACCEPTANCE_IGNORED"],
])("refuses %s", async (_what, before, after, code) => {
  const request = await blocked(before, after);
  await expect(accept(request)).rejects.toMatchObject({ code });
  expect(fs.existsSync(path.join(request.repo, ".proofmark"))).toBe(false);
});

it("writes nothing when one id of several is unknown, or the reason is blank", async () => {
  const request = await blocked();
  await expect(accept({ ...request, ids: [...request.ids, "nope"] })).rejects.toMatchObject({
    code: "FINDING_UNKNOWN",
  });
  await expect(accept({ ...request, reason: " " })).rejects.toMatchObject({ code: "REASON_INVALID" });
  expect(fs.existsSync(path.join(request.repo, ".proofmark"))).toBe(false);
});

it("excuses nothing that cannot be accepted, though it was written by hand", async () => {
  const { repo, ids } = await blocked({}, { "a.ts": "// proofmark-allow type-escape until 2020-01-01: r\nb();" });
  write(repo, { ".proofmark/accepted/a.yml": `id: ${ids[0]}\nreason: r` });
  expect(await verdictOf(repo)).toEqual(["blocking exception-expired a.ts:1"]);
});

it("reads one as an editor saves it, and names the fault in one that it cannot", async () => {
  const { repo, ids } = await blocked();
  write(repo, { ".proofmark/accepted/a.yml": `id: ${ids[0]}\nreason: ""\n` });
  expect((await check({ repo })).notMeasured.at(-1).reason).toContain("a.yml:2: `reason` is missing or wrong");
  write(repo, {
    ".proofmark/accepted/a.yml": Buffer.from(`\ufeffid: ${ids[0].toUpperCase()}\r\nreason: é\r\n`, "utf16le"),
  });
  expect((await check({ repo })).findings[0].excusedBy.reason).toBe("é");
});

it("keeps any id and any reason as they are", () => {
  const ids = fc.constantFrom("12345678", "1234e567", "00000010", "abcdef01");
  fc.assert(
    fc.property(ids, fc.string({ unit: "binary" }), (id, text) => {
      const [finding, reason] = [{ id, kind: "test-skipped", path: text, message: text }, `a${text}z`];
      expect(parseAcceptance(Buffer.from(serializeAcceptance(finding, reason, "2026-01-01")), "a.yml")).toMatchObject({
        id,
        reason,
      });
    }),
  );
});
