import { posix } from "node:path";
import { iniEntries } from "../../formats/ini";
import { xmlElements } from "../../formats/xml";
import type { ConfigText } from "../../reader";
import { lookUp } from "../shared/values";
import { type Dial, excuse, type Reading } from "./dial";
import { defineBuildTool, filesAbove } from "./reader";

const SEVERITIES = {
  none: 0,
  silent: 0,
  hidden: 0,
  refactoring: 0,
  suggestion: 1,
  info: 1,
  default: 1,
  warning: 2,
  error: 3,
};
/** A section for all code of a language, as against one for some folder or file. */
const ALL_CODE = /^(?:\*{1,2}(?:\/\*)?(?:\.(?:cs|vb|\{[\w, ]{1,60}\}))?)?$/;

function severity(setting: string, shown: string): Reading {
  return { setting, shown, level: lookUp(SEVERITIES, shown.toLowerCase()) ?? Number.NaN, unset: 1 };
}

function readingsOf(key: string, value: string): Reading[] {
  const rule = /^dotnet_diagnostic\.(\w+)\.severity$/.exec(key)?.[1];
  if (rule) return [severity(rule.toUpperCase(), value)];
  if (key.startsWith("dotnet_analyzer_diagnostic.")) return [severity(key, value)];
  if (/^ktlint(?:_[\w-]+)?$/.test(key) && value === "disabled") return [excuse("disabled ktlint rules", key)];
  // A style's option ends in its severity, and below a warning it is only a hint in the editor.
  const enforced = /^(?:dotnet|csharp)_/.test(key) && /(?:^|:) ?(warning|error)$/.exec(value)?.[1];
  return enforced ? [severity(key, enforced)] : [];
}

function fromEditorConfig({ text }: ConfigText): Dial[] {
  return iniEntries(text, false).flatMap(({ section, key, value, line }) =>
    readingsOf(key, value).map((reading) => ({
      ...reading,
      line,
      scope: ALL_CODE.test(section) ? undefined : section,
    })),
  );
}

async function fromRuleSet(file: ConfigText): Promise<Dial[]> {
  return (await xmlElements(file)).flatMap(({ name, attributes: { Id, Action }, line }) =>
    name === "Rule" && Id && Action ? { ...severity(Id.toUpperCase(), Action), line } : [],
  );
}

/** The severities of .NET's analyzers, and ktlint's switches, which stand in the same file. */
export const analyzers = defineBuildTool({
  name: "Analyzer",
  reads: (path) => /\.(?:editorconfig|globalconfig|ruleset)$/.test(path),
  dials: (file) => (file.path.endsWith(".ruleset") ? fromRuleSet(file) : fromEditorConfig(file)),
  parents: (file, context) => filesAbove(file, [posix.basename(file.path)], context),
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
