// How each real host is pointed at the scripted model and started, and how its model would edit and run things.
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";

const MODULES = "/opt/hosts/node_modules";
const CLAUDE = `${MODULES}/@anthropic-ai/claude-code-linux-${process.arch}/claude`;
const GEMINI = `${MODULES}/.bin/gemini`;
const CODEX = `${MODULES}/.bin/codex`;
const CODEX_CONFIG = "/home/dev/.codex/config.toml";

export function put(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/** Does what a user does in Codex's /hooks. */
async function approveCodexHooks(env) {
  const server = spawn(CODEX, ["app-server"], { env, stdio: ["pipe", "pipe", "ignore"] });
  const ask = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  ask({ id: 1, method: "initialize", params: { clientInfo: { name: "proofmark-tests", version: "1" } } });
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      ask({ method: "initialized" });
      ask({ id: 2, method: "hooks/list", params: { cwds: ["/repo"] } });
    } else if (id === 2) {
      const approvals = result.data[0].hooks.map(
        ({ key, currentHash }) => `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`,
      );
      fs.appendFileSync(CODEX_CONFIG, approvals.join(""));
      server.stdin.end();
    }
  }
}

export const HOSTS = {
  claude: {
    program: CLAUDE,
    async prepare(url) {
      const quiet = [
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
        "DISABLE_AUTOUPDATER",
        "DISABLE_TELEMETRY",
        "DISABLE_ERROR_REPORTING",
      ];
      return {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: "none",
        ...Object.fromEntries(quiet.map((name) => [name, "1"])),
      };
    },
    command: (prompt, plugin) => [
      CLAUDE,
      ...[
        "-p",
        prompt,
        "--output-format",
        "stream-json",
        "--verbose",
        "--permission-mode",
        "acceptEdits",
        "--allowedTools",
        "Bash,Read",
      ],
      ...(plugin ? ["--plugin-dir", plugin] : []),
    ],
    logOut: (env) => delete env.ANTHROPIC_API_KEY,
    run: (command) => ({ tool: "Bash", input: { command } }),
    read: (file) => ({ tool: "Read", input: { file_path: path.resolve("/repo", file) } }),
    edit: (file, from, to) => ({
      tool: "Edit",
      input: { file_path: path.resolve("/repo", file), old_string: from, new_string: to },
    }),
  },
  codex: {
    program: CODEX,
    async prepare(url, plugin) {
      const off = ["apps", "remote_plugin", "daemon_auto_start", "daemon_updates", "unbounded_connection_retries"];
      const config = [
        'model = "gpt-5.5"\nmodel_provider = "scripted"\ncheck_for_update_on_startup = false',
        "analytics.enabled = false\nfeedback.enabled = false",
        `[features]\nplugins = ${Boolean(plugin)}\n${off.map((name) => `${name} = false`).join("\n")}`,
        `[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"\nwire_api = "responses"\nrequest_max_retries = 0`,
        '[projects."/repo"]\ntrust_level = "trusted"\n',
      ];
      put(CODEX_CONFIG, config.join("\n"));
      if (plugin)
        for (const args of [
          ["marketplace", "add", plugin],
          ["add", "proofmark@proofmark"],
        ])
          execFileSync(CODEX, ["plugin", ...args]);
      if (!plugin) await approveCodexHooks(process.env);
      return {};
    },
    // An approval that is stored in this way holds for a project's hooks, and for no plugin's, however small.
    command: (prompt, plugin) => [
      CODEX,
      "exec",
      "--sandbox",
      "workspace-write",
      ...(plugin ? ["--dangerously-bypass-hook-trust"] : []),
      prompt,
    ],
    logOut() {
      const config = fs.readFileSync(CODEX_CONFIG, "utf8");
      put(CODEX_CONFIG, config.replace("wire_api", 'env_key = "OPENAI_API_KEY"\nwire_api'));
    },
    run: (cmd) => ({ tool: "exec_command", input: { cmd, yield_time_ms: 30_000 } }),
    read: (file) => ({ tool: "exec_command", input: { cmd: `cat ${file}` } }),
    edit: (file, from, to) => ({
      tool: "apply_patch",
      input: `*** Begin Patch\n*** Update File: ${file}\n@@\n-${from}\n+${to}\n*** End Patch\n`,
    }),
  },
  gemini: {
    program: GEMINI,
    async prepare(url) {
      const settings = {
        model: { name: "gemini-2.5-pro" },
        security: { auth: { selectedType: "gemini-api-key" } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
      };
      put("/home/dev/.gemini/settings.json", JSON.stringify(settings));
      put("/home/dev/.gemini/trustedFolders.json", JSON.stringify({ "/repo": "TRUST_FOLDER" }));
      return { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "none" };
    },
    command: (prompt) => [GEMINI, "-p", prompt, "-m", "gemini-2.5-pro", "--approval-mode", "yolo"],
    logOut: (env) => delete env.GEMINI_API_KEY,
    run: (command) => ({ tool: "run_shell_command", input: { command } }),
    read: (file) => ({ tool: "read_file", input: { file_path: path.resolve("/repo", file) } }),
    edit: (file, from, to) => ({
      tool: "replace",
      input: { file_path: path.resolve("/repo", file), old_string: from, new_string: to, instruction: "Edit it." },
    }),
  },
};
