import { blocks, type Finding } from "@proofmark/core";
import { isAcceptable } from "../acceptances/acceptable";
import type { Report } from "../report";

export interface AcceptCommandOptions {
  /** What `proofmark accept` needs to find the same change, such as `--base main`, quoted for a shell. */
  acceptFlags?: string;
}

/** Undefined for a finding that needs no acceptance, or can have none. */
export function acceptCommand(finding: Finding, { acceptFlags = "" }: AcceptCommandOptions): string | undefined {
  if (!blocks(finding) || !isAcceptable(finding)) return undefined;
  return `proofmark accept ${finding.id} --reason "WHY" ${acceptFlags}`.trimEnd();
}

/** A session that only the agent's environment named is spelled out, since a person's shell does not know it. */
export function acceptCommandIn(
  { session }: Report,
  finding: Finding,
  options: AcceptCommandOptions,
): string | undefined {
  const command = acceptCommand(finding, options);
  const isImplied = session !== undefined && session !== "standalone" && !command?.includes(" --session");
  return command && isImplied ? `${command} --session ${session}` : command;
}
