import { execFile } from "node:child_process";
import { createHash, generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { chainOfFile, sealChain } from "@proofmark/audit-chain";
import { cleanEnv, repoWith, run, write } from "@test/sandbox";
import { ROOT, read } from "@test/workspace";
import { describe, expect, it } from "vitest";
import { CHAIN, folderWith, IDS, MAIN, payloadsIn, SESSION, skill } from "./runner";

const OKR = "okrs/OKR-1/okr.yaml";
const PACK = ".caterpillar/prompts/code-design/architecture-review.md";
const EVENT = { ...IDS, eventKind: "self_review", payload: {}, phase: "what", intentThreadUuid: "thread" };
const okr = (tier) =>
  `actions:\n  - { runId: WHAT-1, governanceTier: ${tier} }\n  - { runId: WHAT-2, governanceTier: autonomous }\n`;
const newMesh = () => folderWith({ [OKR]: okr("supervised"), [PACK]: "Review.\n" });
const review = (mesh, input = {}, env = SESSION) =>
  skill(mesh, "self-review-code-architect", { ...IDS, round: 1, ...input }, env);

describe("rounds", () => {
  it("are bought by neither round 1 again, a new tier nor another run's ID", () => {
    const mesh = newMesh();
    skill(mesh, "audit-emit-event", { ...EVENT, eventKind: "state_transition" });
    expect([review(mesh).shouldProceed, review(mesh).shouldProceed]).toEqual([true, true]);
    expect(review(mesh)).toMatchObject({
      round: 1,
      shouldProceed: false,
      stopReason: expect.stringMatching(/^rounds-exhausted/),
    });
    write(mesh, { [OKR]: okr("autonomous") });
    expect(review(mesh, { round: 3 })).toMatchObject({ tier: "supervised", shouldProceed: false });
    expect(review(mesh, { runId: "WHAT-2" }).prefix).toBe("session-mismatch");
    const other = skill(mesh, "self-review-code-security", { ...IDS, round: 1 }, SESSION);
    expect(other).toMatchObject({ tier: "supervised", shouldProceed: true });
    write(mesh, { [OKR]: okr("restricted") });
    expect(review(mesh).maxAutoRounds).toBe(0);
    expect(payloadsIn(mesh)[1].prompt_pack_sha256).toBe(createHash("sha256").update("Review.\n").digest("hex"));
    expect(skill(mesh, "audit-verify-chain", IDS).eventCount).toBe(8);
  });

  it("are not shared by parallel calls", async () => {
    const options = { cwd: newMesh(), env: { ...cleanEnv, ...SESSION } };
    const call = () =>
      new Promise((resolve) => {
        const done = (_, stdout) => resolve(JSON.parse(stdout).shouldProceed);
        const child = execFile(process.execPath, [MAIN, "skill-self-review-architect"], options, done);
        child.stdin.end(JSON.stringify({ ...IDS, round: 1 }));
      });
    expect((await Promise.all(Array.from({ length: 5 }, call))).sort()).toEqual([false, false, false, true, true]);
  });

  it("freeze the tier that an implementation run gave first", () => {
    const repo = folderWith({ ".cheshire/prompts/implementation/security-review.md": "Look." });
    const env = { ...SESSION, RUN_ID: "IMPL-1", PHASE: "implementation", REPO_PATH: repo };
    const call = (input) => skill(newMesh(), "self-review-impl-security", { ...IDS, runId: "IMPL-1", ...input }, env);
    expect(call({ round: 1, tier: "Supervised" })).toMatchObject({ shouldProceed: true, promptPack: "Look." });
    expect(call({ round: 3, tier: "autonomous" }).stopReason).toMatch(/^tier-frozen/);
    expect(call({ round: 1, tier: "autonomous", runId: "WHAT-1" }).prefix).toBe("runid-not-impl");
  });

  it("go on after a killed writer's torn line, which the record names", () => {
    const mesh = newMesh();
    review(mesh);
    fs.appendFileSync(path.join(mesh, CHAIN), '{"event_id":2,"ts');
    expect(review(mesh)).toMatchObject({ ok: true });
    const last = JSON.parse(fs.readFileSync(path.join(mesh, CHAIN), "utf8").trim().split("\n").at(-1));
    expect(last).toMatchObject({ event_id: 2, payload: { rounds_used: 1, torn_line_set_aside: { bytes: 17 } } });
  });

  it.each([
    ["edited", (text) => text.replace("supervised", "autonomous"), "chain-not-verified"],
    ["emptied", () => "", "chain-lost"],
    ["deleted", () => null, "chain-lost"],
  ])("are refused, and stay so, when the chain is %s", (_, edit, cause) => {
    const mesh = newMesh();
    review(mesh);
    write(mesh, { [CHAIN]: edit(fs.readFileSync(path.join(mesh, CHAIN), "utf8")) });
    for (const { reason } of [review(mesh), review(mesh)]) expect(reason).toContain(cause);
  });
});

it("fails a call that it cannot record, and warns of a session that is partly set", () => {
  const mesh = folderWith({ [OKR]: okr("supervised"), "okrs/OKR-1/audit": "in the way" });
  expect(review(mesh).prefix).toBe("audit-write-failed");
  expect(review(mesh, {}, { ...SESSION, RUN_ID: "../x" }).prefix).toBe("bad-input");
  for (const PHASE of ["", "WHAT"]) {
    expect(review(mesh, {}, { ...SESSION, PHASE }).stderr).toMatch(/not recorded.*Set PHASE/);
  }
});

it("reads UTF-16, and refuses input that is binary or too large", () => {
  const saved = (text) => Buffer.from(`\ufeff${text}\n`.replaceAll("\n", "\r\n"), "utf16le");
  const mesh = folderWith({ [OKR]: saved(okr("supervised")) });
  const call = (input) => skill(mesh, "self-review-security", input);
  expect(call(saved(JSON.stringify({ ...IDS, round: 1 }))).tier).toBe("supervised");
  for (const input of [Buffer.alloc(3), " ".repeat(9 * 2 ** 20)]) expect(call(input).prefix).toBe("bad-stdin-json");
});

it("finds the tier under other spellings of its keys, and names what it cannot choose between", () => {
  const call = (action) => review(folderWith({ [OKR]: `Actions:\n  - { ${action} }\n` }), {}, {});
  expect(call('RunID: "WHAT-1 ", governance_tier: "Supervised "')).toMatchObject({
    tier: "supervised",
    maxAutoRounds: 2,
  });
  expect(call("runId: WHAT-1, governanceTier: a, GovernanceTier: b").prefix).toBe("okr-unreadable");
  expect(call("runId: what-1").stderr).toContain("in its letters' case");
});

it("refuses input that is nested too deeply", () => {
  expect(skill(newMesh(), "audit-emit-event", "[".repeat(501)).reason).toMatch(/^bad-stdin-json: .* 500 deep/);
});

it("reads no pack through a link out of the repository", () => {
  const mesh = folderWith({ [OKR]: okr("supervised") });
  fs.symlinkSync(path.join(newMesh(), ".caterpillar"), path.join(mesh, ".caterpillar"));
  expect(review(mesh)).toMatchObject({ ok: true, promptPack: "", promptPackFound: false });
});

it("verifies against a seal, with nothing but its main file", async () => {
  const mesh = folderWith({ "main.cjs": fs.readFileSync(MAIN) });
  const input = JSON.stringify(EVENT);
  expect(run(process.execPath, ["main.cjs", "skill-audit-emit-event"], { cwd: mesh, input }).status).toBe(0);
  expect(fs.readFileSync(MAIN, "utf8")).not.toMatch(/ZodError|YAMLParseError/);
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  const pem = privateKey.export({ type: "pkcs8", format: "pem" });
  const { envelope } = await sealChain(chainOfFile(path.join(mesh, CHAIN)), pem);
  write(mesh, { seal: JSON.stringify(envelope), key: publicKey.export({ type: "spki", format: "pem" }) });
  const verify = (trustedKey) => skill(mesh, "audit-verify-chain", { ...IDS, seal: "seal", trustedKey });
  expect([verify("key").ok, verify(undefined).prefix]).toEqual([true, "bad-input"]);
  skill(mesh, "audit-emit-event", EVENT);
  expect(verify("key").prefix).toBe("seal-count-mismatch");
});

it("fails on a blocked change and on a veto, and records no text", () => {
  const test = (name) => `${name}("adds", () => { expect(1 + 1).toBe(2); });\n`;
  const repo = repoWith({ "a.test.js": test("it"), "AGENTS.md": "- Never run `git push --force`.\n" });
  const mesh = newMesh();
  const call = (name, input) => skill(mesh, name, input, { ...SESSION, REPO_PATH: repo });
  expect(call("check", {})).toMatchObject({ ok: true, verdict: "pass" });
  write(repo, { "a.test.js": test("it.skip") });
  expect(call("check", {})).toMatchObject({ ok: false, prefix: "blocked", findings: [{ kind: "test-skipped" }] });
  const skillsRoots = [
    folderWith({
      "style/SKILL.md": "---\nname: style\nstandards-registry: rules.yml\n---\n",
      "style/rules.yml":
        "scope: { languages: [javascript] }\nrules: [{ id: A-1, title: Be clear, severity: important, enforcement: judgement }]\n",
    }),
  ];
  expect(call("manifest", { skillsRoots })).toMatchObject({ ok: true, selectedRuleIds: ["A-1"] });
  expect(call("judge", { command: "git push --force" })).toMatchObject({ prefix: "veto", verdict: "VETO" });
  expect(call("judge", { command: "git status" }).ok).toBe(true);
  expect(call("judge", { text: "hello", force: true }).prefix).toBe("bad-input");
  const payloads = payloadsIn(mesh);
  expect(payloads.map(({ verdict }) => verdict)).toEqual(["pass", "blocked", undefined, "VETO", "PASS", undefined]);
  expect(JSON.stringify(payloads)).not.toMatch(/force|adds|hello/);
});

describe("SKILL.md", () => {
  const pinsIn = (text) => [...new Set(text.match(/@proofmark\/runner@\S+ \S+/g))];

  it("is there for every skill, pinned to this version; `node scripts/pin-skills.mjs` mends it", () => {
    const { version } = JSON.parse(read("apps/runner/package.json"));
    const names = run(process.execPath, [MAIN]).stdout.match(/(?<=^ {2}skill-).+/gm);
    expect(fs.readdirSync(path.join(ROOT, "apps/runner/skills"))).toEqual(names.toSorted());
    for (const name of names) {
      expect(pinsIn(read(`apps/runner/skills/${name}/SKILL.md`))).toEqual([
        `@proofmark/runner@~${version} skill-${name}`,
      ]);
    }
  });

  it("follows a new version", () => {
    const file = "skills/check/SKILL.md";
    const copy = folderWith({ "package.json": '{"version":"2.3.4"}', [file]: read(`apps/runner/${file}`) });
    run(process.execPath, [path.join(ROOT, "scripts/pin-skills.mjs"), copy]);
    expect(pinsIn(fs.readFileSync(path.join(copy, file), "utf8"))).toEqual(["@proofmark/runner@~2.3.4 skill-check"]);
  });
});
