import { readFile, stat } from "node:fs/promises";
import { type AgentState, parseAgentState } from "@proofmark/conformance";
import { decodeText, messageOf, ProofmarkError } from "@proofmark/core";
import * as z from "zod";

const MAX_STATE_MIB = 64;

const preferences = z.object({
  prefs: z.object({ global: z.object({ skillConformance: z.object({ blockOnCoverageGap: z.unknown() }) }) }),
});

export async function readState(file: string): Promise<{ state: AgentState; blockOnCoverageGap: boolean }> {
  const text = decodeText(await readBytes(file)) ?? "\0";
  const state = parseAgentState(text, file);
  const preference = preferences.safeParse(JSON.parse(text)).data?.prefs.global.skillConformance.blockOnCoverageGap;
  if (typeof (preference ?? false) === "boolean") return { state, blockOnCoverageGap: preference === true };
  throw new ProofmarkError(
    "STATE_INVALID",
    `In ${file}, prefs.global.skillConformance.blockOnCoverageGap is not a boolean.`,
    {
      help: "Write true or false, without quotes.",
    },
  );
}

async function readBytes(file: string): Promise<Uint8Array> {
  try {
    if ((await stat(file)).size > MAX_STATE_MIB * 2 ** 20) throw new Error(`it is larger than ${MAX_STATE_MIB} MiB`);
    return await readFile(file);
  } catch (cause) {
    throw new ProofmarkError("STATE_UNREADABLE", `Cannot read the agent's state in ${file}: ${messageOf(cause)}`, {
      help: "Give --state a JSON file, or leave it out.",
      cause,
    });
  }
}
