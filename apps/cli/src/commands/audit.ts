import { decodeText, ProofmarkError } from "@proofmark/core";
import {
  auditLog,
  auditParity,
  auditSeal,
  auditVerify,
  type ChainOptions,
  formatAttestation,
  formatAuditLog,
  formatAuditResult,
  formatParity,
  verifyAttestation,
} from "@proofmark/gate";
import { usageError, wholeNumber } from "../arguments";
import { type Arguments, COMMON_FLAGS, type Command, type Context } from "../command";
import { readInput } from "../input";

const SHOWN_EVENTS = 50;
const MAX_BODY_BYTES = 1024 * 1024;
const UNREADABLE_BODY = {
  code: "BODY_UNREADABLE",
  what: "the pull request's body",
  help: "Give --body its file, or put it on stdin.",
};

const RUN_FLAGS = {
  okr: { value: "ID", help: "With --run, a run's chain, in place of its file" },
  run: { value: "ID", help: "The run" },
  ...COMMON_FLAGS,
} satisfies Command["flags"];

function chainOptions(args: Arguments, { signal }: Context): ChainOptions {
  return { file: args.operands[0], okrId: args.get("okr"), runId: args.get("run"), repo: args.get("repo"), signal };
}

const log: Command = {
  name: "audit log",
  operand: "CHAIN",
  summary: "Show what happened in this worktree, or in a run",
  flags: {
    kind: { value: "NAME", help: "Only events of this kind, such as veto. May be repeated" },
    session: { value: "KEY", help: "Only this session's" },
    since: { value: "DATE", help: "Only from this day on, in UTC" },
    last: { value: "N", help: `Only the newest N. Default: ${SHOWN_EVENTS}; with --json, all` },
    ...RUN_FLAGS,
  },
  exitCodes: "0, or 2 when the chain cannot be read",
  examples: [
    ["proofmark audit log", "Baselines, verdicts, vetoes, acceptances, handoffs and reviews"],
    ["proofmark audit log --kind veto --since 2027-01-01 --json", "The events themselves"],
  ],
  async run(args, context) {
    const last = wholeNumber(args, "last") ?? (args.has("json") ? undefined : SHOWN_EVENTS);
    const filters = { kinds: args.all("kind"), session: args.get("session"), since: args.get("since"), last };
    const result = await auditLog({ ...chainOptions(args, context), ...filters });
    return { exitCode: 0, json: result, text: () => formatAuditLog(result, context) };
  },
};

async function attestation(args: Arguments, context: Context): ReturnType<Command["run"]> {
  const file = args.get("attestation") ?? args.operands[0];
  if (file === undefined)
    throw usageError("No attestation was named.", "Give --attestation the file that `check --attest` wrote.");
  const result = await verifyAttestation({
    file,
    commit: args.get("commit"),
    base: args.get("base"),
    keys: args.all("key"),
    repo: args.get("repo"),
    signal: context.signal,
  });
  return { exitCode: result.ok ? 0 : 1, json: result, text: () => formatAttestation(result, context) };
}

const verify: Command = {
  name: "audit verify",
  operand: "CHAIN",
  summary: "Check that a record was not tampered with, or that a commit has an attested pass",
  flags: {
    attestation: { value: "FILE", help: "In place of a chain: what `check --attest` wrote" },
    commit: { value: "REF", help: "The commit that the attestation must be about. Default: HEAD" },
    base: { value: "REF", help: "The commit that its change must have been judged from" },
    seal: { value: "FILE", help: "Its seal. Default, when a key is given: seals/RUN.dsse.json beside its events" },
    key: { value: "FILE", help: "A public key to trust. May be repeated. Default: the PEM in PROOFMARK_TRUSTED_KEY" },
    ...RUN_FLAGS,
  },
  exitCodes: "0 verified, 1 not, 2 could not look",
  examples: [
    ["proofmark audit verify", "This worktree's own record"],
    ["proofmark audit verify --okr OKR-1 --run WHAT-1 --key seal.pub", "A run, against its seal"],
    ["proofmark audit verify --attestation verdict.json --commit HEAD --key seal.pub", "Before a deployment"],
  ],
  async run(args, context) {
    if (["attestation", "commit", "base"].some(args.has)) return attestation(args, context);
    const result = await auditVerify({ ...chainOptions(args, context), seal: args.get("seal"), keys: args.all("key") });
    return { exitCode: result.ok ? 0 : 1, json: result, text: () => formatAuditResult(result, context) };
  },
};

const seal: Command = {
  name: "audit seal",
  operand: "CHAIN",
  summary: "Sign a chain as it is now, so that any later edit shows",
  flags: {
    key: { value: "FILE", help: "The private key. Default: the PEM in PROOFMARK_SIGNING_KEY" },
    out: { value: "FILE", help: "Where to write the seal. Default: seals/RUN.dsse.json beside its events" },
    ...RUN_FLAGS,
  },
  exitCodes: "0 sealed, 1 the chain does not verify, 2 no usable key",
  examples: [["proofmark audit seal --okr OKR-1 --run WHAT-1", "In CI, with the key as a secret"]],
  async run(args, context) {
    const result = await auditSeal({ ...chainOptions(args, context), seal: args.get("out"), keys: args.all("key") });
    return { exitCode: result.ok ? 0 : 1, json: result, text: () => formatAuditResult(result, context) };
  },
};

const parity: Command = {
  name: "audit parity",
  operand: "CHAIN",
  summary: "Compare a pull request's review blocks with a run's chain",
  flags: { body: { value: "FILE", help: "The pull request's body. Default: stdin" }, ...RUN_FLAGS },
  exitCodes: "0 they agree, 1 a contract violation, 2 could not compare",
  examples: [["gh pr view --json body -q .body | proofmark audit parity --okr OKR-1 --run WHAT-1", "In a workflow"]],
  async run(args, context) {
    const file = args.get("body") ?? "-";
    if (file === "-" && process.stdin.isTTY) throw usageError("No body was given.", UNREADABLE_BODY.help);
    const body = decodeText(await readInput(file, MAX_BODY_BYTES, UNREADABLE_BODY, context.signal));
    if (body === undefined) {
      const { code, what, help } = UNREADABLE_BODY;
      throw new ProofmarkError(code, `Cannot read ${what} ${file === "-" ? "on stdin" : file}: it is not text.`, {
        help,
      });
    }
    const result = await auditParity({ ...chainOptions(args, context), body });
    return { exitCode: result.verdict === "pass" ? 0 : 1, json: result, text: () => formatParity(result) };
  },
};

export const auditCommands = [log, verify, seal, parity];
