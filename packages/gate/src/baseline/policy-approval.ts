import path from "node:path";
import { type Finding, openCache, readCached, writeStored } from "@proofmark/core";
import * as z from "zod";

const FOLDER = "policy-approvals";
const approvalSchema = z.object({ schemaVersion: z.literal(1), ids: z.array(z.string()), reason: z.string() });

/** What `--accept-policy-change` excused in a session. It is kept so that the session's stop agrees with `check`. */
export type PolicyApproval = z.infer<typeof approvalSchema>;

export const APPROVING_FLAG = "--accept-policy-change";

export function keepApproval(root: string, session: string, findings: readonly Finding[]): void {
  const approved = findings.filter(({ excusedBy }) => excusedBy?.by === APPROVING_FLAG);
  const reason = approved[0]?.excusedBy?.reason;
  if (reason === undefined) return;
  const approval: PolicyApproval = { schemaVersion: 1, ids: approved.map(({ id }) => id), reason };
  writeStored(path.join(openCache(root, FOLDER), `${session}.json`), approval);
}

export function readApproval(root: string, session: string): PolicyApproval | undefined {
  return approvalSchema.safeParse(readCached(root, `${FOLDER}/${session}.json`)).data;
}
