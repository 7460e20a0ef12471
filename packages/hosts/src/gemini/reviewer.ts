import path from "node:path";
import type { ProcessResult, ReviewerAnswer, ReviewerRequest } from "@proofmark/core";
import { stringify } from "smol-toml";
import type { Payload } from "../event";
import { recordOf, textIn } from "../payload";
import { type Ask, answered, failed, failedWith, tokensOf } from "../reviewers/answer";
import { eventsIn, lastOf, toolNames } from "../reviewers/events";
import { askProgram, endingOf, type Program } from "../reviewers/program";
import { webTools } from "../reviewers/web";

/** It has no switch for "none" of these, so each list names one that does not exist. */
const UNCUSTOMISED = ["--extensions", "none", "--allowed-mcp-server-names", "proofmark-none"];
const READING = ["read_file", "grep_search", "glob", "list_directory"];
const EDITING = [...READING, "write_file", "replace"];
const WEB = { fetch: "web_fetch", search: "google_web_search" };
/** It drops the rest of a longer stdin. */
const MAX_PROMPT_MIB = 8;

/**
 * Headless, it runs only in a trusted folder, and then obeys that folder's settings and hooks. So it starts in a
 * folder of ours, and gets the one under review as a second.
 */
export const askGemini: Ask = async (request, { command = ["gemini"], model }, env) => {
  const input = inputFor(request);
  if (Buffer.byteLength(input) > MAX_PROMPT_MIB * 2 ** 20)
    return failed("error", `the prompt is over Gemini CLI's limit of ${MAX_PROMPT_MIB} MiB`);
  const launch: Program["launch"] = (put) => ({
    input,
    cwd: path.resolve(put("start/.gemini/settings.json", settingsFor(request.cwd)), "../.."),
    args: [
      ...["--output-format", "stream-json", "--approval-mode", "default", ...UNCUSTOMISED],
      ...["--policy", put("policy.toml", policyFor(request))],
      ...(model ? [`--model=${model}`] : []),
    ],
    variables: {
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_IDE_WORKSPACE_PATH: undefined,
      NO_BROWSER: "true",
      // After a failure it leaves a report there, with the whole prompt in it.
      TMPDIR: path.dirname(put("tmp/.keep", "")),
    },
  });
  const answer = await askProgram({ command, launch, read }, request, env);
  if (answer.status === "failed" || request.prompt.includes("\\@")) return answer;
  // A model may quote the escapes that it was sent.
  return { ...answer, text: answer.text.replace(/\\{1,2}@/g, "@") };
};

/** It would run a leading `/word` as a command, and replace an unescaped `@path` by that file. */
function inputFor({ prompt, cwd }: ReviewerRequest): string {
  const lines = [`The project is in ${path.resolve(cwd)}. Give your tools absolute paths in that folder.`];
  if (prompt.includes("@")) lines.push("A backslash was put before each at sign below. It is not part of the text.");
  return `${lines.join("\n")}\n\n${prompt}`.replace(/(?<!\\)@/g, "\\@");
}

function settingsFor(cwd: string): string {
  return JSON.stringify({
    context: { includeDirectories: [path.resolve(cwd)] },
    general: { maxAttempts: 3 },
    hooksConfig: { enabled: false },
    skills: { enabled: false },
  });
}

function policyFor(request: ReviewerRequest): string {
  const allowed = [...(request.mayEdit ? EDITING : READING), ...webTools(request, WEB)];
  const rule = [
    { toolName: "*", decision: "deny", priority: 900 },
    { toolName: allowed, decision: "allow", priority: 910 },
  ];
  return stringify({ rule });
}

function read(result: ProcessResult): ReviewerAnswer {
  const events = eventsIn(result.stdout);
  const calls = events.filter(({ type }) => type === "tool_use");
  const tools = [...new Set(calls.flatMap((call) => toolNames(call.tool_name, call.parameters)))];
  const end = lastOf(events, "result") ?? {};
  const stats = recordOf(end.stats);
  const error = textIn(recordOf(end.error), "message") ?? textIn(lastOf(events, "error") ?? {}, "message");
  const answer = end.status === "success" ? answered(lastWords(events)) : failedWith(error ?? endingOf(result));
  return { ...answer, tokens: tokensOf([stats.input_tokens], stats.output_tokens), tools };
}

/** What it said after its last tool call. */
function lastWords(events: readonly Payload[]): string {
  return events
    .slice(events.map(({ type }) => type).lastIndexOf("tool_use") + 1)
    .filter(({ type, role }) => type === "message" && role === "assistant")
    .map(({ content }) => content)
    .join("");
}
