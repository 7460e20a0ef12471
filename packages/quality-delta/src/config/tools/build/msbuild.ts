import { posix } from "node:path";
import { type Element, xmlElements } from "../../formats/xml";
import type { ConfigContext, ConfigText } from "../../reader";
import { directoryOf } from "../../settings/tool";
import { ownCode, rooted } from "../shared/paths";
import { lookUp } from "../shared/values";
import { ANALYZER_FILE, analyzerDials } from "./analyzers";
import { blocking, type Dial, demand, excuse, minimum, type Reading, toggle } from "./dial";
import { filesAbove } from "./inheritance";
import { defineBuildTool } from "./reader";

const SHARED_FILES = ["Directory.Build.targets", "Directory.Build.props"];
const MAX_IMPORTS = 20;
const NULLABLE = { disable: 0, annotations: 0, warnings: 1, enable: 2 };
const ANALYSIS_MODES = {
  none: 0,
  alldisabledbydefault: 0,
  default: 1,
  minimum: 2,
  recommended: 3,
  all: 4,
  allenabledbydefault: 4,
};
const OFF_BY_DEFAULT =
  /^(?:EnforceCodeStyleInBuild|EnablePackageValidation|Enable(?:Trim|Aot|SingleFile)Analyzer|RunCodeAnalysis|CollectCoverage)$/;
const ON_BY_DEFAULT = /^(?:EnableNETAnalyzers|RunAnalyzers|RunAnalyzersDuringBuild|NuGetAudit)$/;

/** `$(NoWarn);CS1591, 0618` holds two codes, and the compiler's own may leave out their letters. */
function codesOf(text: string): string[] {
  const codes = text.split(/[;,\s]+/).filter((code) => code !== "" && !code.includes("$"));
  return codes.map((code) => (/^\d+$/.test(code) ? `CS${code.padStart(4, "0")}` : code.toUpperCase()));
}

function property(name: string, text: string): Reading[] {
  const word = (ranks: Record<string, number>, value: string, unset: number): Reading => ({
    setting: name,
    shown: text,
    level: lookUp(ranks, value.toLowerCase()) ?? Number.NaN,
    unset,
  });
  if (/^(?:NoWarn|WarningsNotAsErrors|MSBuildWarningsAsMessages)$/.test(name))
    return codesOf(text).map((code) => ({ ...excuse(name, code), ...(name === "NoWarn" && { rule: code }) }));
  if (name === "WarningsAsErrors") return codesOf(text).map((code) => demand(name, code));
  if (name === "TreatWarningsAsErrors") return [blocking(toggle(name, text || "false", true, false))];
  if (name.endsWith("TreatWarningsAsErrors") || OFF_BY_DEFAULT.test(name)) return [toggle(name, text, true, false)];
  if (ON_BY_DEFAULT.test(name)) return [toggle(name, text, true, true)];
  if (name === "Nullable") return [blocking(word(NULLABLE, text, 0))];
  if (name === "AnalysisMode") return [word(ANALYSIS_MODES, text, 1)];
  if (name === "AnalysisLevel")
    return [
      {
        ...word(ANALYSIS_MODES, text.split("-")[1] ?? (text === "none" ? text : "default"), 1),
        setting: "AnalysisMode",
      },
    ];
  if (name === "WarningLevel") return [{ ...minimum(name, text, 4), level: Math.min(4, Number(text)) }];
  if (name === "IsTestProject" && /^false$/i.test(text))
    return [{ ...blocking(toggle(name, text, true, true)), admits: () => false }];
  if (name === "VSTestTestCaseFilter") return text.split("&").map((term) => excuse(name, term.trim()));
  if (/^Exclude(?:ByFile)?$/.test(name))
    return text
      .split(",")
      .filter((item) => !/tests?\b|xunit|generated|\.g\.|\$/i.test(item))
      .map((item) => excuse(name, item.trim()));
  if (/Mutation(?:Score|Threshold)$/.test(name)) return [minimum(name, text)];
  return /^(?:Coverlet|(?:Code)?Coverage)?Threshold$|^Min(?:imum)?\w{0,10}Coverage$/.test(name)
    ? coverageFloors(name, text)
    : [];
}

/** coverlet takes one floor for all, or one each for lines, branches and methods. */
function coverageFloors(name: string, text: string): Reading[] {
  const floors = text.replaceAll('"', "").split(/,|%2c/i);
  return ["lines", "branches", "methods"].map((kind, index) =>
    blocking(minimum(`${name} of ${kind}`, (floors[index] ?? floors[0] ?? "").trim())),
  );
}

function readingsOf({ name, text, attributes, ancestors }: Element): Reading[] {
  if (ancestors[0]?.name === "PropertyGroup") return property(name, text);
  if (name !== "Compile" || !attributes.Remove) return [];
  const removed = rooted(attributes.Remove.split(";"));
  return [{ ...blocking(excuse("Compile Remove", attributes.Remove)), admits: (path) => !removed(path) }];
}

async function dials(file: ConfigText): Promise<Dial[]> {
  return (await xmlElements(file)).flatMap((element) => {
    const conditions = [element, ...element.ancestors].flatMap(
      ({ attributes }) => attributes.Condition?.replace(/\s+/g, "") ?? [],
    );
    // A property that only yields to a value from outside holds in every usual build.
    const scope = conditions.filter((condition) => condition !== `'$(${element.name})'==''`).join(" and ") || undefined;
    return readingsOf(element).map((reading) => ({ ...reading, line: element.line, scope }));
  });
}

function importsOf({ path, text }: ConfigText): string[] {
  return [...text.matchAll(/<Import\s[^<>]{0,300}?\bProject="([^"]{1,300})"/g)]
    .map(([, project = ""]) => project.replace(/^\$\(MSBuildThisFileDirectory\)/i, "").replaceAll("\\", "/"))
    .filter((project) => !/Directory\.Build\.|\$\(MSBuild(?:Tools|Bin|Extensions)Path/i.test(project))
    .map((project) => posix.join(directoryOf(path), project));
}

async function parents(file: ConfigText, context: ConfigContext): Promise<ConfigText[]> {
  if (ANALYZER_FILE.test(file.path)) {
    const isNamed = !posix.basename(file.path).startsWith(".");
    return isNamed ? [] : filesAbove(file, [".editorconfig", ".globalconfig"], context);
  }
  const chain = [file, ...(await filesAbove(file, SHARED_FILES, context))];
  for (const each of chain) {
    for (const path of importsOf(each).filter((other) => !other.includes("$") && !other.startsWith(".."))) {
      const isWanted = chain.length < MAX_IMPORTS && chain.every((known) => known.path !== path);
      const imported = isWanted && (await context.read(path, file.side));
      if (imported) chain.push(imported);
    }
  }
  return chain.slice(1);
}

export const dotnet = defineBuildTool({
  name: ".NET",
  reads: (path) => /\.(?:csproj|fsproj|vbproj|props|targets)$/.test(path) || ANALYZER_FILE.test(path),
  dials(file) {
    if (ANALYZER_FILE.test(file.path)) return analyzerDials(file);
    return file.text.includes("<Project") ? dials(file) : [];
  },
  // Any other file may be imported from anywhere.
  folderOf: (path) => (/proj$|Directory\.\w+\.\w+$|\.editorconfig$/.test(path) ? directoryOf(path) : ""),
  parents,
  inheritsUnseen: (files) => files.flatMap(importsOf).some((path) => files.every((file) => file.path !== path)),
  subject: ownCode(/(?:Tests?|Specs?|Facts)\.(?:cs|fs|vb)$/, ["test"]),
});
