import { didYouMean, ProofmarkError, printable, shellCommands, shorten } from "@proofmark/core";
import { REVIEWER_KINDS, type ReviewerConfig, reviewerSchema } from "./schema";

const FORMS = "claude, codex or gemini (each may take :MODEL), anthropic:MODEL, openai:MODEL or command:PROGRAM";

/** From a flag: `claude`, `codex:MODEL`, `anthropic:MODEL`, `openai:MODEL`, `command:PROGRAM ARG...`. */
export function parseReviewer(spec: string): ReviewerConfig {
  const refusal = (help: string): ProofmarkError =>
    new ProofmarkError("REVIEWER_INVALID", `Cannot use \`${printable(shorten(spec, 80))}\` as a reviewer.`, { help });
  const [name = "", ...parts] = spec.trim().split(":");
  const rest = parts.join(":").trim();
  const use = REVIEWER_KINDS.find((kind) => kind === name);
  if (!use) throw refusal(`${didYouMean(name, REVIEWER_KINDS)}Write ${FORMS}.`);

  const given = use === "command" ? { command: wordsOf(rest) } : { model: rest };
  const { data, error } = reviewerSchema.safeParse({ use, ...(rest === "" ? {} : given) });
  if (data) return data;
  if (use === "command") throw refusal("Write command:PROGRAM ARG..., and put pipes and redirections in a script.");
  throw refusal(`${error.issues[0]?.message}. Write ${use}:MODEL.`);
}

/** Empty for more than one plain command. */
function wordsOf(line: string): string[] {
  // Behind a first word of our own, wrappers such as `env` are kept. The last shows that nothing was left open.
  const [first, ...others] = shellCommands(`: ${line} :`);
  const isPlain = first?.words.at(-1) === ":" && others.length === 0 && first.writes.length === 0 && !first.input;
  // Only redirections of output are reported, so those of input are turned round to be seen.
  const readsFile = shellCommands(`: ${line.replaceAll("<", ">")}`).some(({ writes }) => writes.length > 0);
  return isPlain && !readsFile ? first.words.slice(1, -1) : [];
}
