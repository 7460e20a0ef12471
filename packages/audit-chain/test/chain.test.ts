import { spawn } from "node:child_process";
import { createHash, createPrivateKey, generateKeyPairSync, sign, verify } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import {
  appendEvent,
  appendToJournal,
  chainOfFile,
  chainOfRun,
  fileOf,
  hashOf,
  RUN_KINDS,
  readEvents,
  readJson,
  sealChain,
  segmentsOf,
  verifyChain,
  verifyJournal,
  verifySealed,
} from "@proofmark/audit-chain";
import { cleanEnv, tempDir, until } from "@test/sandbox";
import { ROOT } from "@test/workspace";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const PEM = {
  publicKeyEncoding: { type: "spki", format: "pem" },
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
};
const CI = generateKeyPairSync("ed25519", PEM);
const event = (kind = "self_review", payload = { score: 0.6 }) => ({
  kind,
  payload,
  phase: "what",
  intentThreadUuid: "t",
});

function newRun(runId = "WHAT-1") {
  const [root, keysDirectory] = [tempDir(), tempDir()];
  const chain = chainOfRun({ okrId: "OKR-1", runId }, { mesh: root, repo: root });
  const file = fileOf(chain);
  return {
    chain,
    file,
    keysDirectory,
    append: (...args) => appendEvent(chain, event(...args), { keysDirectory, durable: false }),
    lines: () => fs.readFileSync(file, "utf8").trimEnd().split("\n"),
    write: (lines) => fs.writeFileSync(file, lines.map((line) => `${line}\n`).join("")),
  };
}

/** Two signed events and a workflow's. */
async function basicRun() {
  const run = newRun();
  for (const kind of ["skill_call", "self_review", "artifact_written"]) await run.append(kind);
  return run;
}

/** Edits the events as somebody would who knows the format, and with `resign` holds the session's key too. */
function forge(run, edit, resign = false) {
  const key = createPrivateKey(fs.readFileSync(path.join(run.keysDirectory, fs.readdirSync(run.keysDirectory)[0])));
  const events = run.lines().map((line) => JSON.parse(line));
  edit(events);
  for (const [at, one] of events.entries()) {
    Object.assign(one, { event_id: at + 1, prev_event_hash: events[at - 1]?.event_hash ?? null });
    one.event_hash = hashOf(one);
    if (resign && one.signature) one.signature = sign(null, Buffer.from(one.event_hash), key).toString("hex");
  }
  run.write(events.map((one) => JSON.stringify(one)));
}

const codeOf = (result) => (result.ok ? "ok" : result.reason.split(":")[0]);

it("writes events in research-runner's shape and places, and keeps the private key apart", async () => {
  const run = await basicRun();
  const [first, second, third] = run.lines().map((line) => JSON.parse(line));
  expect(Object.keys(first).join()).toBe(
    "event_id,ts,okr_id,run_id,intent_thread_uuid,phase,event_kind,payload,prev_event_hash,public_key,event_hash,signature,signer_epoch",
  );
  expect([first.prev_event_hash, second.public_key, third.signature, "signer_epoch" in third]).toEqual([
    null,
    null,
    "",
    false,
  ]);
  expect(verify(null, Buffer.from(second.event_hash), first.public_key, Buffer.from(second.signature, "hex"))).toBe(
    true,
  );
  expect(fs.readdirSync(run.chain.directory, { recursive: true }).sort()).toEqual([
    "events",
    "events/WHAT-1.jsonl",
    "keys",
    "keys/WHAT-1.epoch-1.pub.pem",
  ]);
  expect(
    fs.readdirSync(run.keysDirectory).map((name) => fs.statSync(path.join(run.keysDirectory, name)).mode & 0o777),
  ).toEqual([0o600]);
  expect(chainOfFile(run.file)).toEqual(run.chain);
  expect(newRun("IMPL-1").file).toMatch(/\.maintainability\/audit\/events\/IMPL-1.jsonl$/);
});

it("hashes keys in the order of their code units, at every depth", () => {
  const text = '{"event_hash":"","payload":{"10":[{"B":1e+21,"a":"é"}],"9":0},"signature":""}';
  expect(hashOf({ signature: "s", payload: { 9: -0, 10: [{ a: "é", B: 1e21 }] }, event_hash: "h" })).toBe(
    createHash("sha256").update(text).digest("hex"),
  );
});

it("verifies whatever JSON was appended, and what JSON cannot hold", async () => {
  const run = newRun();
  await run.append("gap_loop", { gone: undefined, when: new Date(0), nan: Number.NaN, long: "x".repeat(300_000) });
  for (const value of fc.sample(fc.jsonValue({ stringUnit: "binary" }), 60)) await run.append("gap_loop", { value });
  expect(await verifyChain(run.chain)).toMatchObject({ ok: true, eventCount: 61 });
});

it("starts a new epoch when the private key is gone, or the checkout is another", async () => {
  const run = await basicRun();
  const copy = { ...run.chain, directory: tempDir() };
  fs.cpSync(run.chain.directory, copy.directory, { recursive: true });
  await appendEvent(copy, event(), { keysDirectory: run.keysDirectory });
  await appendEvent(run.chain, event(), { keysDirectory: tempDir() });
  for (const chain of [run.chain, copy]) {
    expect(JSON.parse(fs.readFileSync(fileOf(chain), "utf8").split("\n")[3])).toMatchObject({
      signer_epoch: 2,
      public_key: expect.any(String),
    });
    expect((await verifyChain(chain)).ok).toBe(true);
  }
});

it.each(["..", "../a", "a/b", "a\\b", "C:x", "a\0", ""])("refuses the ID %j", (id) => {
  for (const ids of [
    { okrId: id, runId: "a" },
    { okrId: "a", runId: id },
  ])
    expect(() => chainOfRun(ids, { mesh: ".", repo: "." })).toThrow("cannot be the name");
});

describe("an edit", () => {
  const EDITS = [
    ["a deleted line", (run) => run.write(run.lines().slice(1)), "event-id-mismatch-line-1"],
    ["a line of null", (run) => run.write(["null"]), "bad-jsonl-line-1"],
    [
      "a changed score",
      (run) => run.write(run.lines().map((line) => line.replace("0.6", "0.9"))),
      "forged-hash-line-1",
    ],
    [
      "a changed score, hashed again",
      (run) => forge(run, (all) => Object.assign(all[1].payload, { score: 1 })),
      "signature-mismatch-line-2",
    ],
    [
      "a stripped signature",
      (run) => forge(run, (all) => Object.assign(all[1], { signature: "" })),
      "unsigned-agent-event-line-2",
    ],
    [
      "another origin",
      (run) => forge(run, (all) => Object.assign(all[2].payload, { emitted_by: "agent" })),
      "origin-kind-mismatch-line-3",
    ],
    [
      "a removed key",
      (run) => fs.rmSync(path.join(run.chain.directory, "keys"), { recursive: true }),
      "public-key-missing",
    ],
    ["an emptied file", (run) => run.write([]), "empty-chain"],
    ["only unsigned events", (run) => forge(run, (all) => all.splice(0, 2)), "unsigned-chain"],
    [
      "a repeated key",
      (run) => run.write(run.lines().map((line) => line.replace('{"score"', '{"sc\\u006fre":1,"score"'))),
      "duplicate-json-key-line-1",
    ],
    [
      "another run's events",
      (run) => forge(run, (all) => Object.assign(all[0], { run_id: "WHAT-9" }), true),
      "run-mismatch-line-1",
    ],
    ["a cut tail", (run) => run.write(run.lines().slice(0, 2)), "ok", "seal-count-mismatch"],
    ["an added approval", (run) => run.append("human_gate"), "ok", "seal-count-mismatch"],
    [
      "a rewrite with the session's key",
      (run) => forge(run, (all) => Object.assign(all[1].payload, { score: 1 }), true),
      "ok",
      "seal-head-mismatch",
    ],
    ["other line ends", (run) => run.write(run.lines().map((line) => `${line}\r`)), "ok", "seal-digest-mismatch"],
  ];

  it.each(EDITS.map(([name, edit, alone, sealed = alone]) => [name, alone, sealed, edit]))(
    "%s is %s, and with a seal %s",
    async (_, alone, sealed, edit) => {
      const run = await basicRun();
      const { envelope } = await sealChain(run.chain, CI.privateKey);
      await edit(run);
      expect(
        [await verifyChain(run.chain), await verifySealed(run.chain, envelope, [CI.publicKey])].map(codeOf),
      ).toEqual([alone, sealed]);
    },
  );

  it("of any one byte fails against the seal", async () => {
    const run = await basicRun();
    const [{ envelope }, bytes] = [await sealChain(run.chain, CI.privateKey), fs.readFileSync(run.file)];
    await fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), async (at, bits) => {
        fs.writeFileSync(
          run.file,
          bytes.map((byte, index) => (index === at ? byte ^ bits : byte)),
        );
        expect((await verifySealed(run.chain, envelope, [CI.publicKey])).ok).toBe(false);
      }),
      { numRuns: 300 },
    );
  });
});

it.each([
  ["ed25519", {}],
  ["ec", { namedCurve: "P-256" }],
])("a seal by an %s key is DSSE, and holds for its key and its run alone", async (type, options) => {
  const [run, { privateKey, publicKey }] = [await basicRun(), generateKeyPairSync(type, { ...PEM, ...options })];
  const { envelope } = await sealChain(run.chain, privateKey);
  const payload = Buffer.from(envelope.payload, "base64");
  const signed = Buffer.from(`DSSEv1 28 application/vnd.in-toto+json ${payload.length} ${payload}`);
  expect(
    verify(type === "ec" ? "sha256" : null, signed, publicKey, Buffer.from(envelope.signatures[0].sig, "base64")),
  ).toBe(true);
  const results = [
    verifySealed(run.chain, envelope, [CI.publicKey, publicKey]),
    verifySealed(run.chain, envelope, [CI.publicKey]),
    verifySealed({ ...run.chain, okrId: "OKR-2" }, envelope, [publicKey]),
    verifySealed(run.chain, null, [publicKey]),
  ];
  expect((await Promise.all(results)).map(codeOf)).toEqual([
    "ok",
    "seal-untrusted",
    "seal-run-mismatch",
    "seal-unreadable",
  ]);
});

describe("after a killed writer", () => {
  it("a torn line is set aside and named, and a whole one is kept", async () => {
    const run = await basicRun();
    fs.appendFileSync(run.file, '{"event_id":4,"ts":"20');
    const { eventId, setAside } = await run.append();
    expect([eventId, fs.readFileSync(path.join(run.file, "..", setAside), "utf8")]).toEqual([
      4,
      '{"event_id":4,"ts":"20',
    ]);
    expect(JSON.parse(run.lines()[3]).payload.torn_line_set_aside.file).toBe(setAside);
    fs.truncateSync(run.file, fs.statSync(run.file).size - 1);
    await run.append();
    expect(await verifyChain(run.chain)).toMatchObject({ ok: true, eventCount: 5 });
  });

  it("research-runner's own lock is reclaimed", async () => {
    const run = await basicRun();
    fs.writeFileSync(`${run.file}.lock`, "");
    fs.utimesSync(`${run.file}.lock`, 0, 0);
    expect([(await run.append()).eventId, fs.existsSync(`${run.file}.lock`)]).toEqual([4, false]);
  });

  it("16 writers, half of them killed at work, have lost no acknowledged event", async () => {
    const run = newRun();
    const acknowledged = [];
    const script = (
      writer,
    ) => `import fs from "node:fs"; import { appendEvent } from ${JSON.stringify(path.join(ROOT, "packages/audit-chain/dist/index.js"))};
      for (let n = 0; n < ${writer % 2 ? 1e6 : 10}; n++) {
        const event = { ...${JSON.stringify(event())}, payload: { name: "${writer}-" + n, padding: "x".repeat(20000) } };
        await appendEvent(${JSON.stringify(run.chain)}, event, { keysDirectory: ${JSON.stringify(run.keysDirectory)}, waitMs: 100000 });
        fs.writeSync(1, event.payload.name + " ");
      }`;
    const writers = [...Array(16).keys()].map((writer) => {
      const child = spawn(process.execPath, ["--input-type=module", "-e", script(writer)], { env: cleanEnv });
      child.stdout.on("data", (names) => {
        acknowledged.push(...String(names).trim().split(" "));
        if (writer % 2) setTimeout(() => child.kill("SIGKILL"), writer);
      });
      return child;
    });
    await until(() => writers.every((child) => child.stdout.closed));
    await run.append();
    const recorded = new Set();
    for await (const { payload } of readEvents(run.chain)) recorded.add(payload.name);
    expect([acknowledged.length >= 88, acknowledged.filter((name) => !recorded.has(name))]).toEqual([true, []]);
    expect((await verifyChain(run.chain)).ok).toBe(true);
  });
});

it("a journal stays bounded, and shows a chain that was cut", async () => {
  const journal = { directory: tempDir(), okrId: "j", kinds: RUN_KINDS, segmentBytes: 1000, keptSegments: 3 };
  const options = { keysDirectory: tempDir(), durable: false };
  for (let count = 0; count < 10; count++) await appendToJournal(journal, event(), options);
  expect(segmentsOf(journal).map(({ runId }) => runId)).toEqual(["record-000003", "record-000004", "record-000005"]);
  expect([
    fs.readdirSync(path.join(journal.directory, "keys")).length,
    (await verifyJournal(journal)).eventCount,
  ]).toEqual([3, 6]);
  const middle = fileOf(segmentsOf(journal)[1]);
  fs.writeFileSync(middle, `${fs.readFileSync(middle, "utf8").split("\n")[0]}\n`);
  expect(codeOf(await verifyJournal(journal))).toBe("segment-mismatch");
});

describe("a chain's files, saved again or overgrown", () => {
  const reasonAfter = async (edit) => {
    const run = await basicRun();
    fs.writeFileSync(run.file, edit(fs.readFileSync(run.file, "utf8")));
    return { run, reason: (await verifyChain(run.chain)).reason };
  };
  const all = async (chain) => {
    const events = [];
    for await (const one of readEvents(chain)) events.push(one);
    return events;
  };

  it.each([
    ["1: the file was saved as UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["1: it is the marker of a merge conflict", (text) => `<<<<<<< HEAD\n${text}`],
    ["1: it is nested more than 500 deep", (text) => `{"a":${"[".repeat(9999)}${"]".repeat(9999)}}\n${text}`],
    ["1: it holds more than", (text) => `{"a":[${"0,".repeat(500_000)}0]}\n${text}`],
    ["4: it is longer than 8 MiB", (text) => `${text}${"x".repeat(2 ** 23 + 1)}\n${text}`],
  ])("are refused at line %s", async (cause, edit) => {
    const { run, reason } = await reasonAfter(edit);
    expect(reason).toContain(`bad-jsonl-line-${cause}`);
    await expect(all(run.chain)).rejects.toThrow(cause.slice(3));
  });

  it("are not taken for a torn line when they are UTF-16", async () => {
    const { run } = await reasonAfter((text) => Buffer.from(`\ufeff${text.split("\n")[0]}\n`, "utf16le").swap16());
    await expect(run.append()).rejects.toThrow("UTF-16");
  });

  it.each([
    ["indented", (pem) => pem.replace(/^/gm, "  ")],
    ["on one line", (pem) => pem.replaceAll("\n", " ")],
    ["with bare carriage returns", (pem) => pem.replaceAll("\n", "\r")],
    ["with its line ends written out", (pem) => JSON.stringify(pem.replaceAll("\n", "\r\n"))],
  ])("verify with each key %s", async (_, save) => {
    const run = await basicRun();
    const file = path.join(run.chain.directory, "keys/WHAT-1.epoch-1.pub.pem");
    fs.writeFileSync(file, Buffer.from(`\ufeff${save(fs.readFileSync(file, "utf8"))}`, "utf16le"));
    const { envelope } = await sealChain(run.chain, save(CI.privateKey));
    expect(await verifySealed(run.chain, envelope, [save(CI.publicKey)])).toMatchObject({ ok: true, eventCount: 3 });
  });

  it("give a line's fault or the same head, whatever value a field is given", async () => {
    const run = await basicRun();
    const [events, { chainHead }] = [await all(run.chain), await verifyChain(run.chain)];
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 0, valueOf: 0 }));
    const field = fc.constantFrom(...Object.keys(events[0]));
    const property = fc.asyncProperty(fc.nat(2), field, value, fc.boolean(), async (at, key, given, isRehashed) => {
      const edited = JSON.parse(JSON.stringify({ ...events[at], [key]: given }));
      if (isRehashed) edited.event_hash = hashOf(edited);
      run.write(events.with(at, edited).map((one) => JSON.stringify(one)));
      const result = await verifyChain(run.chain);
      // The last event is a workflow's, which anybody can write.
      if (result.ok) expect(result.chainHead).toBe(at === 2 && isRehashed ? edited.event_hash : chainHead);
      else expect(result.reason).toMatch(/^[a-z\d.-]+-line-[1-3]: /);
    });
    await fc.assert(property, { numRuns: 300 });
  });

  it("name the earliest bad signature, however many checks are under way", async () => {
    const run = await basicRun();
    forge(run, (events) => events.push(...Array.from({ length: 700 }, () => ({ ...events[1] }))), true);
    expect((await verifyChain(run.chain)).eventCount).toBe(703);
    const spoil = (line, signature) => line.replace(/"signature":"\w+"/, `"signature":"${signature}"`);
    const lines = run.lines();
    run.write(lines.with(700, spoil(lines[700], "0".repeat(128))).with(702, spoil(lines[702], "z")));
    expect(codeOf(await verifyChain(run.chain))).toBe("signature-mismatch-line-701");
  });
});

it("reads any JSON as it is, sees a repeated key beside it, and hashes any text as JSON writes it", () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\:,[{}]a\u007f\u0001é', "\ud800") });
  const value = fc.oneof(fc.jsonValue(), fc.dictionary(text, text));
  const property = fc.property(value, text, (given, word) => {
    const [json, key] = [JSON.stringify(given, null, 1), JSON.stringify(word)];
    expect(readJson(json)).toEqual({ value: JSON.parse(json), repeatsKey: false });
    expect(readJson(`{${key}:${json},${key}:0}`).repeatsKey).toBe(true);
    const canonical = `{"event_hash":"","payload":{${key}:${key}}}`;
    expect(hashOf({ payload: { [word]: word } })).toBe(createHash("sha256").update(canonical).digest("hex"));
  });
  fc.assert(property, { numRuns: 300 });
});
