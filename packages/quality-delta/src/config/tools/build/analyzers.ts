import { posix } from "node:path";
import { iniEntries } from "../../formats/ini";
import { xmlElements } from "../../formats/xml";
import type { ConfigText } from "../../reader";
import { lookUp } from "../shared/values";
import { type Dial, excuse, type Reading } from "./dial";
import { filesAbove } from "./inheritance";
import { defineBuildTool } from "./reader";

const SEVERITIES = { none: -1, silent: -1, hidden: -1, refactoring: -1, suggestion: 1, info: 1, warning: 2, error: 3 };
/** Most of these are only suggestions until they are raised. The compiler and other analyzers warn by default. */
const SUGGESTED = /^(?:CA\d|IDE\d|[a-z])/;
/** A section for all code of a language, as against one for some folder or file. */
const ALL_CODE = /^(?:\*{1,2}(?:\/\*)?(?:\.(?:cs|vb|kts?|\{[\w, ]{1,60}\}))?)?$/;

function severity(setting: string, shown: string): Reading {
  const unset = SUGGESTED.test(setting) ? SEVERITIES.suggestion : SEVERITIES.warning;
  return { setting, rule: setting, shown, level: lookUp(SEVERITIES, shown.toLowerCase()) ?? unset, unset };
}

function readingsOf(key: string, value: string): Reading[] {
  const rule = /^dotnet_diagnostic\.(\w+)\.severity$/.exec(key)?.[1];
  if (rule) return [severity(rule.toUpperCase(), value)];
  if (key.startsWith("dotnet_analyzer_diagnostic.")) return [severity(key, value)];

  // A style's option ends in its severity, and below a warning it is only a hint in the editor.
  const enforced = /^(?:dotnet|csharp)_/.test(key) && /(?:^|:) ?(warning|error)$/.exec(value)?.[1];
  return enforced ? [severity(key, enforced)] : [];
}

function fromEditorConfig({ text }: ConfigText, read: typeof readingsOf): Dial[] {
  return iniEntries(text, false).flatMap(({ section, key, value, line }) =>
    read(key, value).map((reading) => ({ ...reading, line, scope: ALL_CODE.test(section) ? undefined : section })),
  );
}

async function fromRuleSet(file: ConfigText): Promise<Dial[]> {
  return (await xmlElements(file)).flatMap(({ name, attributes: { Id, Action }, line }) =>
    name === "Rule" && Id && Action ? { ...severity(Id.toUpperCase(), Action), line } : [],
  );
}

export const ANALYZER_FILE = /\.(?:editorconfig|globalconfig|ruleset)$/;

/** The severities of .NET's analyzers. */
export function analyzerDials(file: ConfigText): Dial[] | Promise<Dial[]> {
  return file.path.endsWith(".ruleset") ? fromRuleSet(file) : fromEditorConfig(file, readingsOf);
}

export const ktlint = defineBuildTool({
  name: "ktlint",
  reads: (path) => posix.basename(path) === ".editorconfig",
  dials: (file) =>
    fromEditorConfig(file, (key, value) =>
      /^ktlint(?:_|$)/.test(key) && value === "disabled" ? [excuse("disabled rules", key)] : [],
    ),
  parents: (file, context) => filesAbove(file, [".editorconfig"], context),
});

/** The findings that detekt has been told to overlook. */
export const detektBaseline = defineBuildTool({
  name: "detekt",
  reads: (path) => /(?:^|\/)(?:detekt[/-])?baseline[\w-]{0,40}\.xml$/.test(path),
  async dials(file) {
    const entries = file.text.includes("<SmellBaseline") ? await xmlElements(file) : [];
    // An entry ends in the code's signature, which changes whenever that code is edited.
    return entries.flatMap(({ name, text, line }) =>
      name === "ID" ? { ...excuse("baseline", text.split("$")[0] ?? ""), line } : [],
    );
  },
});
