import { generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { appendEvent, chainOfRun, fileOf } from "@proofmark/audit-chain";
import { proofmark } from "@test/cli";
import { PROJECT, SKIPPED } from "@test/project";
import { git, repoWith, tempDir, write } from "@test/sandbox";
import { sessionIn } from "@test/session";
import { expect, it } from "vitest";

const TOKEN = `ghp_${"x1".repeat(18)}`;
const RUN = ["--okr", "OKR-1", "--run", "WHAT-1"];

async function reviewedRun() {
  const mesh = tempDir();
  const chain = chainOfRun({ okrId: "OKR-1", runId: "WHAT-1" }, { mesh, repo: mesh });
  const add = (kind, payload) =>
    appendEvent(chain, {
      kind,
      payload: { persona: "code-architect", round: 1, ...payload },
      phase: "what",
      intentThreadUuid: "t",
    });
  await add("skill_call", { skill: "self-review-code-architect", ok: true, should_proceed: true, max_auto_rounds: 2 });
  await add("self_review", { score: 0.6, severity: "BLOCKING" });
  return { mesh, file: fileOf(chain), add };
}

it("keeps a signed record of a turn, without its prompt, its secrets or its paths", () => {
  const repo = repoWith({ ...PROJECT, "CLAUDE.md": "Never force-push.\n" });
  const agent = sessionIn(repo);
  agent.prompt({ prompt: "A private wish." });
  agent.shell("git push -f origin private-branch");
  write(repo, { "src/add.test.ts": SKIPPED });
  const [, id] = /id (\w{8})/.exec(agent.stop().reason);
  proofmark(repo, ["check", "--static"]);
  proofmark(repo, ["handoff", "--reason", `needs ${TOKEN} from ${repo}/keys`, "--session", agent.key]);
  proofmark(repo, ["accept", id, "--reason", "you asked", "--session", agent.key]);
  agent.stop();

  const { stdout, json } = proofmark(repo, ["audit", "log", "--json"]);
  expect(json.events.map(({ event_kind }) => event_kind)).toEqual([
    "baseline",
    "veto",
    "verdict",
    "handoff",
    "acceptance",
    "verdict",
    "baseline",
  ]);
  expect(stdout).not.toMatch(new RegExp(`private|${TOKEN}|${repo}`));
  expect(
    proofmark(repo, ["audit", "log", "--kind", "verdict", "--kind", "veto", "--last", "2"]).stdout.replace(
      /^\S+ \S+ {2}(?=v)| \w{8}(?=;)/gm,
      "",
    ),
  ).toMatchInlineSnapshot(`
    "… 1 earlier; --last N shows more.
    verdict  sent back; blocked; head; findings test-skipped src/add.test.ts (claude-s1)
    verdict  not done; pass; head; findings test-skipped src/add.test.ts you asked; handoff needs [masked] from [path] (claude-s1)

    Times are in UTC. \`proofmark audit verify\` checks the record.
    "
  `);
  proofmark(repo, ["judge", "--command"], { input: "git push -f" });
  expect(proofmark(repo, ["audit", "log", "--kind", "veto"]).stdout.match(/(?<=veto {2}).*/g)).toEqual([
    '"force-push" breaks the rule at CLAUDE.md:1 (claude-s1)',
    '"force-push" breaks the rule at CLAUDE.md:1; vetoed by rule-violation',
  ]);
  expect(proofmark(repo, ["audit", "log", "--json", "--since", "2999-01-01"]).json.events).toEqual([]);
  expect(proofmark(repo, ["audit", "verify"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Without a seal, this does not prove"),
  });
  const file = path.join(repo, ".git/proofmark/audit/events/record-000001.jsonl");
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("sent back", "allowed"));
  expect(proofmark(repo, ["audit", "verify"]).status).toBe(1);
});

it("seals a run with a key from the environment, and then sees an added approval", async () => {
  const { mesh, file, add } = await reviewedRun();
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  write(mesh, { "seal.pub": publicKey.export({ type: "spki", format: "pem" }) });
  const env = { PROOFMARK_SIGNING_KEY: privateKey.export({ type: "pkcs8", format: "pem" }).replaceAll("\n", "\\n") };
  expect([
    proofmark(mesh, ["audit", "seal", ...RUN]).status,
    proofmark(mesh, ["audit", "seal", ...RUN], { env }).status,
  ]).toEqual([2, 0]);
  const verify = () => proofmark(mesh, ["audit", "verify", file, "--key", "seal.pub", "--json"]);
  expect(verify()).toMatchObject({ status: 0, json: { eventCount: 2, seal: { sealedAt: expect.any(String) } } });
  await add("human_gate", {});
  expect(verify()).toMatchObject({ status: 1, json: { reason: expect.stringMatching(/^seal-count-mismatch/) } });
});

it("finds a run from a subfolder, and does not call a missing one empty", async () => {
  const { mesh } = await reviewedRun();
  git(mesh, "init", "-q");
  const inside = path.join(mesh, "okrs/OKR-1");
  expect(proofmark(inside, ["audit", "verify", ...RUN, "--json"]).json).toMatchObject({ ok: true, eventCount: 2 });
  expect(proofmark(tempDir(), ["audit", "log", ...RUN, "--repo", inside, "--json"]).json.events).toHaveLength(2);
  expect(proofmark(inside, ["audit", "log", "--okr", "OKR-1", "--run", "WHAT-2", "--json"])).toMatchObject({
    status: 2,
    json: { error: { code: "CHAIN_MISSING" } },
  });
});

it("holds a pull request's body to the chain", async () => {
  const { mesh, file } = await reviewedRun();
  const body = (score) => `### Self-review - Code-Architect (round 1)\r\nSCORE: ${score}\r\nSEVERITY: BLOCKING\r\n`;
  const parity = (input) => proofmark(mesh, ["audit", "parity", ...RUN], { input }).status;
  expect([parity(body("0.60")), parity(body("0.95")), parity("")]).toEqual([0, 1, 1]);
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace('"score":0.6', '"score":0.95'));
  expect(parity(body("0.95"))).toBe(1);
});

it("refuses a body that is not text, and names where it came from", async () => {
  const { mesh } = await reviewedRun();
  const bytes = Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 8]);
  fs.writeFileSync(path.join(mesh, "body.docx"), bytes);
  const parity = (...flags) => proofmark(mesh, ["audit", "parity", ...RUN, "--json", ...flags], { input: bytes });
  const refusal = (place) => ({
    status: 2,
    json: {
      error: { code: "BODY_UNREADABLE", message: `Cannot read the pull request's body ${place}: it is not text.` },
    },
  });
  expect(parity("--body", "body.docx")).toMatchObject(refusal("body.docx"));
  expect(parity()).toMatchObject(refusal("on stdin"));
});
