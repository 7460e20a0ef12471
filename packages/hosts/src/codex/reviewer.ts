import fs from "node:fs";
import path from "node:path";
import type { Environment, ProcessResult, ReviewerAnswer } from "@proofmark/core";
import type { Payload } from "../event";
import { recordOf, textIn } from "../payload";
import { type Ask, answered, failedWith, tokensOf } from "../reviewers/answer";
import { eventsIn, lastOf, toolNames } from "../reviewers/events";
import { askProgram, endingOf, type Program } from "../reviewers/program";
import { userServers } from "./settings";

/** A rule that allows a command also takes it out of the sandbox. */
const HEADLESS = ["exec", "--json", "--ephemeral", "--skip-git-repo-check", "--ignore-rules"];
const FEATURES_OFF = ["hooks", "plugins", "apps", "unbounded_connection_retries"];
const OVERRIDES = [
  'approval_policy="never"',
  "notify=[]",
  "project_doc_max_bytes=0",
  "sandbox_workspace_write={writable_roots=[],network_access=false,exclude_slash_tmp=true,exclude_tmpdir_env_var=true}",
];
const NOT_TOOLS = new Set(["agent_message", "reasoning", "error", "todo_list"]);
const PAGE_ACTIONS = new Set(["open_page", "find_in_page"]);

export const askCodex: Ask = (request, { command = ["codex"], model }, env) => {
  const launch: Program["launch"] = (put) => ({
    args: [
      ...HEADLESS,
      ...["--sandbox", request.mayEdit ? "workspace-write" : "read-only"],
      ...FEATURES_OFF.flatMap((feature) => ["--disable", feature]),
      ...[...OVERRIDES, ...isolation(request.cwd, env)].flatMap((setting) => ["-c", setting]),
      // Its one web tool both searches and opens pages, so it cannot be held to pages.
      ...["-c", `web_search="${request.mayFetch === true ? "live" : "disabled"}"`],
      ...(model ? [`--model=${model}`] : []),
      ...(request.schema ? ["--output-schema", put("schema.json", JSON.stringify(request.schema))] : []),
      "-",
    ],
  });
  return askProgram({ command, launch, read }, request, env);
};

/** An untrusted folder's own settings are not read. The user's MCP servers would run outside the sandbox. */
function isolation(cwd: string, env: Environment): string[] {
  const folders = new Set([path.resolve(cwd), fs.realpathSync(cwd)].flatMap(withParents));
  const table = (keys: Iterable<string>, value: string): string =>
    `{${[...keys].map((key) => `${JSON.stringify(key)}={${value}}`).join(",")}}`;
  return [
    `projects=${table(folders, 'trust_level="untrusted"')}`,
    `mcp_servers=${table(userServers(env), "enabled=false")}`,
  ];
}

function withParents(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...withParents(parent)];
}

function read(result: ProcessResult): ReviewerAnswer {
  const events = eventsIn(result.stdout);
  const items = latestItems(events);
  const tools = [...new Set(items.flatMap(toolsOf))];
  const end = lastOf(events, "turn.completed");
  if (!end) {
    const error = recordOf(lastOf(events, "turn.failed")?.error ?? lastOf(events, "error"));
    return { ...failedWith(textIn(error, "message") ?? endingOf(result)), tools };
  }
  const usage = recordOf(end.usage);
  const text = textIn(lastOf(items, "agent_message") ?? {}, "text") ?? "";
  return { ...answered(text), tokens: tokensOf([usage.input_tokens], usage.output_tokens), tools };
}

/** An item is told when it starts and again when it ends, and only then does a web call say what it did. */
function latestItems(events: readonly Payload[]): Payload[] {
  const items = events.filter(({ item }) => item).map(({ item }) => recordOf(item));
  return [...new Map(items.map((item) => [item.id ?? item, item])).values()];
}

/** With the names that its hooks give them. Opening a page is told apart from searching, as other hosts do. */
function toolsOf(item: Payload): string[] {
  if (item.type === "command_execution") return toolNames("Bash", item);
  if (item.type === "file_change") return ["apply_patch"];
  if (item.type === "web_search" && PAGE_ACTIONS.has(String(recordOf(item.action).type))) return ["web_fetch"];
  return NOT_TOOLS.has(String(item.type)) ? [] : [String(item.tool ?? item.type)];
}
