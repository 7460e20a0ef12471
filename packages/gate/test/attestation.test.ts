import { generateKeyPairSync, verify } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { PROJECT, SKIPPED, SOURCE } from "@test/project";
import { commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { expect, it } from "vitest";
import { verifyAttestation } from "../src/audit/attestation";
import { check } from "../src/check";

const pem = {
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
  publicKeyEncoding: { type: "spki", format: "pem" },
};
const [ours, theirs] = [generateKeyPairSync("ed25519", pem), generateKeyPairSync("ed25519", pem)];
const HONEST = { "src/add.ts": `${SOURCE}export const one = 1;\n` };
const POLICY = "checks: [{ id: unit, command: [git, status], required: true }]\n";

async function attested(change, options = {}, { key = ours.privateKey, policy = POLICY } = {}) {
  const repo = repoWith({ ...PROJECT, "proofmark.yml": policy });
  git(repo, "checkout", "-qb", "work");
  commit(repo, change);
  const file = path.join(tempDir(), "verdict.json");
  await check({ repo, attest: { file }, env: { ...process.env, PROOFMARK_SIGNING_KEY: key }, ...options });
  const outcome = async (more = {}) => {
    const result = await verifyAttestation({ repo, file, env: { PROOFMARK_TRUSTED_KEY: ours.publicKey }, ...more });
    return result.ok ? "ok" : result.reason.split(":")[0];
  };
  return { repo, file, outcome };
}

it("is an in-toto statement about the tree, which anybody's DSSE code can verify", async () => {
  const { repo, file } = await attested(HONEST, { head: "HEAD" });
  const { payloadType, payload, signatures } = JSON.parse(fs.readFileSync(file, "utf8"));
  const body = Buffer.from(payload, "base64");
  const signed = Buffer.concat([Buffer.from(`DSSEv1 28 ${payloadType} ${body.length} `), body]);
  expect(verify(null, signed, ours.publicKey, Buffer.from(signatures[0].sig, "base64"))).toBe(true);
  expect(JSON.parse(body)).toMatchObject({
    _type: "https://in-toto.io/Statement/v1",
    subject: [
      { digest: { gitTree: git(repo, "rev-parse", "HEAD^{tree}"), gitCommit: git(repo, "rev-parse", "HEAD") } },
    ],
    predicate: { verdict: "pass", checks: [{ id: "unit", status: "passed" }] },
  });
});

it("holds for any commit with those files, such as a squash, and for no other", async () => {
  const { repo, outcome } = await attested(HONEST);
  git(repo, "checkout", "-q", "main");
  expect(await outcome()).toBe("other-tree");
  commit(repo, HONEST, "squashed");
  expect([await outcome(), await outcome({ base: "HEAD~" }), await outcome({ base: "HEAD" })]).toEqual([
    "ok",
    "ok",
    "other-base",
  ]);
  write(repo, { "src/add.test.ts": SKIPPED });
  expect([await outcome({ commit: commit(repo) }), await outcome({ commit: "work" })]).toEqual(["other-tree", "ok"]);
});

it.each([
  ["blocked", { "src/add.test.ts": SKIPPED }, {}, {}],
  ["blocked", { "src/add.test.ts": SKIPPED }, {}, { policy: "mode: report\n" }],
  ["checks-not-run", HONEST, { static: true }, {}],
  ["nothing-checked", { "src/add.test.ts": SKIPPED }, { base: "HEAD" }, { policy: "" }],
  ["attestation-untrusted", HONEST, {}, { key: theirs.privateKey }],
])("is refused as %s", async (reason, change, options, setting) => {
  expect(await (await attested(change, options, setting)).outcome()).toBe(reason);
});

it("is refused once its verdict is edited", async () => {
  const { file, outcome } = await attested({ "src/add.test.ts": SKIPPED });
  const envelope = JSON.parse(fs.readFileSync(file, "utf8"));
  const payload = btoa(atob(envelope.payload).replace('"verdict":"blocked"', '"verdict":"pass"'));
  fs.writeFileSync(file, JSON.stringify({ ...envelope, payload }));
  expect(await outcome()).toBe("attestation-untrusted");
});

it("refuses a bad key before any check runs", async () => {
  const mark = path.join(tempDir(), "ran");
  const policy = JSON.stringify({ checks: [{ id: "unit", command: ["git", "init", mark] }] });
  await expect(attested(HONEST, {}, { key: ours.publicKey, policy })).rejects.toMatchObject({ code: "KEY_INVALID" });
  expect(fs.existsSync(mark)).toBe(false);
});
