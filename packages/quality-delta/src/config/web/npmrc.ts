import { isGateName } from "../commands/programs/checkers";
import { json, yaml } from "../formats/data";
import { type Format, isRecord } from "../formats/document";
import { iniEntries } from "../formats/ini";
import { eachSetting, quoteAll } from "../settings/rules";
import { defineTool } from "../settings/tool";
import { settingsIn } from "./model";
import { joined } from "./patterns";

const SETTING = "script-shell";
/** Programs that succeed without running the script that they are given. */
const RUNS_NOTHING = /(?:^|[/\\])(?:true|:|echo|printf)(?:\.exe)?$/;
const SHELL = /(?:^|[/\\])(?:\w{0,8}sh|cmd|powershell|nu|bun)(?:\.exe)?$|\$/i;
const SCRIPTS = [{ name: /^package\.json$/, format: json, at: ["scripts"] }];

/** Only the one setting is kept: the others may be tokens. */
const npmrc: Format = ({ text }) => {
  const entry = iniEntries(text, false).findLast(({ section, key }) => section === "" && key === SETTING);
  return { value: { [SETTING]: entry?.value.replace(/^["']|["']$/g, "") }, lineOf: () => entry?.line ?? 1 };
};

const pnpmWorkspace: Format = async (file, context) => {
  if (!file.text.includes("scriptShell")) return { value: {}, lineOf: () => 1 };
  const { value, lineOf } = await yaml(file, context);
  return {
    value: { [SETTING]: isRecord(value) ? value.scriptShell : undefined },
    lineOf: () => lineOf(["scriptShell"]),
  };
};

const scriptShell = eachSetting(SETTING, async ({ path, name, before, after }, { directory, context }) => {
  if (typeof after !== "string" || /^(?:|null)$/.test(after) || SHELL.test(after)) return [];
  if (RUNS_NOTHING.test(String(before))) return [];
  const scripts = await settingsIn(await context.read(joined(directory, "package.json"), "base"), SCRIPTS, context);
  if (!isRecord(scripts) || !Object.keys(scripts).some(isGateName)) return [];
  const blocks = RUNS_NOTHING.test(after);
  const effect = blocks ? "so every script passes without being run" : "which is not known to run scripts";
  return [{ path, value: after, message: `${name} is now ${quoteAll([after])}, ${effect}`, blocks }];
});

export const npm = defineTool({
  name: "npm",
  sources: [
    { name: /^\.npmrc$/, format: npmrc },
    { name: /^pnpm-workspace\.yaml$/, format: pnpmWorkspace },
  ],
  newFile: "defaults",
  rules: [scriptShell],
});
