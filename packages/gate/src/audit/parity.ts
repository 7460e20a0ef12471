import { readEvents, verifyChain } from "@proofmark/audit-chain";
import { ProofmarkError } from "@proofmark/core";
import { checkParity, type Parity } from "@proofmark/verification";
import { type ChainOptions, namedChain, noChain } from "./log";

/** Holds a pull request's body to a run's chain. A chain that does not verify is itself a violation. */
export async function auditParity(options: ChainOptions & { body: string }): Promise<Parity> {
  const chain = namedChain(options);
  if (!chain) throw noChain();
  const verified = await verifyChain(chain);
  if (verified.ok) return checkParity(readEvents(chain), options.body);
  if (verified.reason.startsWith("read-failed"))
    throw new ProofmarkError("CHAIN_DAMAGED", verified.reason, { help: "Check the path, and the file's permissions." });
  const unrecorded = await checkParity([], options.body);
  return {
    ...unrecorded,
    verdict: "blocked",
    violations: [{ code: "chain-invalid", message: `the chain does not verify: ${verified.reason}` }],
  };
}
