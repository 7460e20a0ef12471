import { openEnvelope, signStatement } from "@proofmark/audit-chain";
import { counted, type Environment, ProofmarkError, writeFileAtomic } from "@proofmark/core";
import * as z from "zod";
import { someOf } from "../format/not-measured";
import { type RepositoryOptions, withRepository } from "../open";
import type { Report } from "../report";
import { readEnvelope, readKeys } from "./keys";

const PREDICATE_TYPE = "urn:proofmark:verdict:v1";

const verdictSchema = z.object({
  verdict: z.enum(["pass", "blocked"]),
  attestedAt: z.string(),
  asOf: z.string(),
  base: z.object({ tree: z.string().nullable(), commit: z.string().optional() }),
  policy: z.object({ source: z.string(), mode: z.string() }),
  filesChanged: z.int(),
  checks: z.array(
    z.object({ id: z.string(), required: z.boolean(), status: z.string(), unaffected: z.boolean().optional() }),
  ),
  findings: z.array(
    z.object({ id: z.string(), kind: z.string(), severity: z.string(), path: z.string(), excused: z.boolean() }),
  ),
  notMeasured: z.array(z.object({ what: z.string(), reason: z.string() })),
});

type AttestedVerdict = z.output<typeof verdictSchema>;

export interface AttestOptions {
  /** Where to write the envelope. */
  file: string;
  /** The private key's PEM file. Default: the text in `PROOFMARK_SIGNING_KEY`. */
  key?: string | undefined;
}

/** Reads and tries the key now, so that a bad one does not cost a run of the checks. */
export async function attester(
  { file, key }: AttestOptions,
  env?: Environment,
): Promise<(report: Report) => Promise<void>> {
  const [pem = ""] = await readKeys("signing", key === undefined ? [] : [key], env);
  signStatement({ subject: [], predicateType: PREDICATE_TYPE, predicate: {} }, pem);
  return async (report) => {
    const { tree, commit, source } = report.head;
    if (tree === null) {
      throw new ProofmarkError("USAGE", "A patch has no tree for an attestation to be about.", {
        help: "Judge a commit with --head, or the worktree.",
      });
    }
    const predicate = verdictSchema.parse({
      ...report,
      attestedAt: new Date().toISOString(),
      filesChanged: report.files.length,
      findings: report.findings.map((finding) => ({ ...finding, excused: finding.excusedBy !== undefined })),
    });
    const digest = { gitTree: tree, ...(source === "commit" && commit && { gitCommit: commit }) };
    const envelope = signStatement(
      { subject: [{ name: "tree", digest }], predicateType: PREDICATE_TYPE, predicate },
      pem,
    );
    await writeFileAtomic(file, `${JSON.stringify(envelope)}\n`);
  };
}

export interface AttestationOptions extends RepositoryOptions {
  file: string;
  /** Default: HEAD. */
  commit?: string | undefined;
  /** Demands that the change was judged from this commit on, such as the last one deployed. */
  base?: string | undefined;
  /** The PEM files of the public keys to trust. Default: the text in `PROOFMARK_TRUSTED_KEY`. */
  keys?: readonly string[] | undefined;
  env?: Environment;
}

export type AttestationResult = { schemaVersion: 1; commit: string; tree: string } & (
  | { ok: true; attested: AttestedVerdict }
  | { ok: false; reason: string }
);

/** Whether a trusted key attested a pass on the very tree of a commit, with every required check run. */
export async function verifyAttestation(options: AttestationOptions): Promise<AttestationResult> {
  const trusted = await readKeys("trusted", options.keys ?? [], options.env);
  const read = await readEnvelope(options.file);
  const opened = "reason" in read ? read : openEnvelope(read.envelope, trusted);
  return withRepository(options, async (repository) => {
    const { commit = "", tree } = await repository.snapshot({ ref: options.commit ?? "HEAD" });
    const base = options.base === undefined ? undefined : (await repository.snapshot({ ref: options.base })).tree;
    const about = { schemaVersion: 1, commit, tree } as const;
    const refuse = (reason: string): AttestationResult => ({ ...about, ok: false, reason });
    if ("reason" in opened) return refuse(opened.reason.replace(/^seal-/, "attestation-"));
    const { subject, predicateType, predicate } = opened.statement;
    const attested = predicateType === PREDICATE_TYPE ? verdictSchema.safeParse(predicate).data : undefined;
    if (!attested) return refuse("attestation-unreadable: it holds no verdict, or a later version wrote it");
    if (!subject.some(({ digest }) => digest.gitTree === tree))
      return refuse(`other-tree: it is about other files than those of ${commit.slice(0, 8)}`);
    const shortfall = shortfallOf(attested, base);
    return shortfall ? refuse(shortfall) : { ...about, ok: true, attested };
  });
}

function shortfallOf(
  { verdict, findings, checks, filesChanged, base }: AttestedVerdict,
  from?: string,
): string | undefined {
  const blocking = findings.filter(({ severity, excused }) => severity === "blocking" && !excused);
  if (verdict !== "pass") return `blocked: the verdict had ${counted(blocking.length, "blocking finding")}`;
  const unrun = checks.filter(({ required, status, unaffected }) => required && status !== "passed" && !unaffected);
  if (unrun.length > 0) return `checks-not-run: it passed without ${someOf(unrun.map(({ id }) => id))}`;
  if (filesChanged === 0 && !checks.some(({ status }) => status === "passed"))
    return "nothing-checked: no file differed from the base, and no check ran";
  return from !== undefined && from !== base.tree ? "other-base: the change was judged from another commit" : undefined;
}
