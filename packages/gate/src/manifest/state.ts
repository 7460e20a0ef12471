import { type AgentState, parseAgentState } from "@proofmark/conformance";
import { decodeText, ProofmarkError } from "@proofmark/core";
import * as z from "zod";
import { readInputFile } from "../input-file";

const UNREADABLE = {
  code: "STATE_UNREADABLE",
  what: "the agent's state",
  help: "Give --state a JSON file, or leave it out.",
};

const preferences = z.object({
  prefs: z.object({ global: z.object({ skillConformance: z.object({ blockOnCoverageGap: z.unknown() }) }) }),
});

export async function readState(file: string): Promise<{ state: AgentState; blockOnCoverageGap: boolean }> {
  const text = decodeText(await readInputFile(file, UNREADABLE)) ?? "\0";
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
