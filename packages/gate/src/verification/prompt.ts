import { criticPrompt, type Domain, situationOf } from "@proofmark/verification";
import { withRepository } from "../open";
import { today } from "../today";
import { startOf } from "./bench";
import type { VerifyOptions } from "./run";
import { artifactPath, digester, recordedEntries, worktreePolicy } from "./subject";

export interface VerifyPrompt {
  schemaVersion: 1;
  domain: Domain;
  artifact: { path: string; sha256: string };
  /** Whether `verifyRun` would take the answer. */
  enabled: boolean;
  round: number;
  cap: number;
  text: string;
}

/** The next round's brief, for a Critic that Proofmark does not start: a subagent, or a person. */
export function verifyPrompt(options: VerifyOptions): Promise<VerifyPrompt> {
  return withRepository(options, async (repository) => {
    const { domain } = options;
    const policy = await worktreePolicy(repository);
    const path = artifactPath(repository, options.artifact);
    const { task } = await situationOf(
      { ...options, root: repository.root, path, config: policy.verification, today: today(options.asOf) },
      { digest: digester(repository, domain, policy), entries: () => recordedEntries(repository) },
    );
    const start = domain === "implementation" ? await startOf(repository, options) : undefined;
    const flags = [
      ...(start ? ["--folder", "FOLDER"] : []),
      ...(options.author === undefined ? [] : ["--author", options.author]),
      ...(options.authorTools ?? []).flatMap((tool) => ["--author-tool", tool]),
      ...(options.tier ? ["--tier", options.tier] : []),
    ];
    const command = ["proofmark", "verify", "run", domain, path, "--critic", "YOUR-NAME", "--answer", "FILE", ...flags];
    const handIn = [
      "# Handing it in",
      start &&
        `Your FOLDER is a new one outside the repository. Fill it with \`git archive ${start} | tar -x -C FOLDER\`, and read nothing else of the repository.`,
      `Save the JSON as a FILE outside the repository, and run:\n\n    ${command.map(shellWord).join(" ")}`,
    ];
    return {
      schemaVersion: 1,
      domain,
      artifact: { path, sha256: task.artifact.sha256 },
      enabled: policy.verification[domain].enabled,
      round: task.round,
      cap: task.cap,
      text: `${criticPrompt(task)}\n${handIn.filter(Boolean).join("\n\n")}\n`,
    };
  });
}

function shellWord(word: string): string {
  return /^[\w./:=@+-]+$/.test(word) ? word : `'${word.replace(/\p{Cc}/gu, " ").replaceAll("'", `'\\''`)}'`;
}
