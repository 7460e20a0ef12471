export interface ToolchainRequest {
  /** One tool, as the registry spells it, in any letter case. */
  name: string;
  /** A command that prints SARIF, used in place of an adapter. The word "{files}" stands for the files. */
  command?: string[] | undefined;
  /** `paths` are the changed files in the rule's scope. */
  rules: { id: string; enforcement: "lint" | "format"; toolRules: string[]; paths: string[] }[];
}

export interface Gap {
  cause: "switched-off" | "ignored" | "unparsed" | "unmapped";
  reason: string;
}

export interface ToolchainResult {
  name: string;
  /** "unknown": there is no adapter and no command. */
  status: "ran" | "unwired" | "missing" | "crashed" | "unknown" | "not-run";
  /** Why it did not run, as a phrase. */
  detail?: string;
  /** The way out, as a phrase. */
  help?: string;
  /** When it ran, each of a rule's paths is in exactly one list. */
  rules: { id: string; measured: string[]; unmeasured: (Gap & { paths: string[] })[] }[];
  /** Under the registry's IDs, and only those that the change introduced. */
  hits: { ruleId: string; path: string; line: number; message: string; excerpt: string }[];
}
