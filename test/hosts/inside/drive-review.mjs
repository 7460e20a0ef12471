// From a guide to a verdict, as a team would go, with three real hosts as the panel.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { startModel } from "./model.mjs";
import { finish, input, prepareHosts, proofmark, setUp } from "./stage.mjs";

const HOSTS = ["claude", "codex", "gemini"];
const prompts = { claude: [], codex: [], gemini: [] };
const model = await startModel((_, { host, text }) => {
  prompts[host].push(text.slice(text.indexOf("# Criteria")));
  const ids = /Answer these rules and no others: (.*)/.exec(text)[1].split(", ");
  const script = input.answers[host][prompts[host].length - 1];
  const verdicts = ids.flatMap((ruleId) => {
    const title = new RegExp(`^- ${ruleId} .*`, "m").exec(text)[0];
    const [, answer] = Object.entries(script).find(([word]) => title.includes(word)) ?? [];
    return answer ? { ruleId, reason: "", evidence: [], ...answer } : [];
  });
  const answer = { manifestSha256: /"manifestSha256": "(\w+)"/.exec(text)[1], reviewer: host, verdicts, findings: [] };
  return host === "claude"
    ? { tool: "StructuredOutput", input: answer }
    : { say: `\`\`\`json\n${JSON.stringify(answer)}\n\`\`\`` };
});
const env = await prepareHosts(HOSTS, model.url);
env.PATH += ":/opt/npm/node_modules/.bin:/opt/linters/bin";
const ask = async (...args) => {
  const { status, stdout, stderr } = await proofmark([...args, "--json"], env);
  return { status, stderr, ...JSON.parse(stdout) };
};

await ask("rules", "import");
await setUp(HOSTS);
execFileSync("git", ["checkout", "-qb", "work"]);
for (const [file, text] of Object.entries(input.change)) fs.writeFileSync(file, text);

const manifest = await ask("manifest", "--out", "criteria-manifest.json");
const panel = HOSTS.flatMap((host) => ["--reviewer", host === "gemini" ? "gemini:gemini-2.5-pro" : host]);
const run = await ask("review", "run", "--manifest", "criteria-manifest.json", ...panel);
const validation = await ask("review", "validate", run.folder);
const before = await ask("check", "--review", run.folder);
const judged = before.findings.find(({ judgedBy }) => judgedBy).id;
const asTaste = await ask("review", "triage", run.folder, "--reject", judged, "--reason", "taste");
const triage = await ask(
  "review",
  "triage",
  run.folder,
  "--defer",
  judged,
  "--reason",
  "next change",
  "--out",
  `${run.folder}/triage.json`,
);
const after = await ask("check", "--review", run.folder);
finish({ manifest, run, validation, before, asTaste, triage, after, prompts });
