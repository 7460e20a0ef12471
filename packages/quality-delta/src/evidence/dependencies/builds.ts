import { childText, enclosing, xmlElements } from "../../config/formats/xml";
import type { Declared, Manifest } from "./manifest";

export const goMod: Manifest = {
  ecosystem: "go",
  path: /(^|\/)go\.mod$/,
  read({ text }) {
    let block: string | undefined;
    return text.split("\n").flatMap((line): Declared[] => {
      const words = line
        .replace(/\/\/.*/, "")
        .replaceAll('"', "")
        .trim()
        .split(/\s+/);
      if (words[1] === "(" || words[0] === ")") {
        block = words[1] === "(" ? words[0] : undefined;
        return [];
      }
      const [section, name, ...version] = block ? [block, ...words] : words;
      return name && (section === "require" || section === "replace")
        ? [{ section, name, version: version.join(" ") }]
        : [];
    });
  },
};

export const pom: Manifest = {
  ecosystem: "maven",
  path: /(^|\/)pom\.xml$/,
  async read(file) {
    const elements = await xmlElements(file);
    const properties = new Map(
      elements.filter(({ ancestors }) => ancestors[0]?.name === "properties").map(({ name, text }) => [name, text]),
    );
    return elements
      .filter(({ name }) => name === "dependency" || name === "parent")
      .map((element) => {
        const owner = ["dependencyManagement", "plugin"].find((name) => enclosing(element, name));
        const written = childText(element, "version") ?? "";
        return {
          section: element.name === "parent" ? "parent" : (owner ?? childText(element, "scope") ?? "compile"),
          name: `${childText(element, "groupId")}:${childText(element, "artifactId")}`,
          version: written.replace(/\$\{([\w.-]+)\}/g, (reference, name) => properties.get(name) ?? reference),
        };
      });
  },
};

const GRADLE_CONFIGURATION =
  /^\s*["']?(\w*(?:[iI]mplementation|[aA]pi|[cC]ompileOnly|[rR]untimeOnly|[pP]rocessor)|classpath|kapt\w*|ksp\w*|\w*[cC]ompile)["']?[ (]+(.+)/;
/** A line, or the part of one between braces and semicolons. A string may hold either. */
const GRADLE_STATEMENT = /(?:"[^"\n]{0,500}"|'[^'\n]{0,500}'|[^{};\n]){1,2000}/g;
const COORDINATES = /["']([\w.-]+:[\w.-]+)(?::([^"']+))?["']/;
const NAMED_PARTS =
  /group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["'](?:,\s*version\s*[:=]\s*["']([^"']+))?/;
const REFERENCE = /\b(?:libs|projects)\.[\w.]+|\b(?:project|kotlin)\(["'][\w:.-]+["']\)/;

export const gradle: Manifest = {
  ecosystem: "maven",
  path: /\.gradle(\.kts)?$/,
  read({ text }) {
    const code = withoutComments(text).replace(/\(\s*\n\s*/g, "(");
    const constants = new Map(
      [...code.matchAll(/\b(\w{1,80}) = ["'](\d[\w.-]*)["']/g)].map(([, name, value]) => [name, value]),
    );
    const filledIn = (version = "") => version.replace(/\$\{?(\w+)\}?/g, (whole, name) => constants.get(name) ?? whole);
    return (code.match(GRADLE_STATEMENT) ?? []).flatMap((line): Declared[] => {
      const [, section, rest = ""] = GRADLE_CONFIGURATION.exec(line) ?? [];
      const parts = NAMED_PARTS.exec(rest);
      const [, name = REFERENCE.exec(rest)?.[0], version] = parts
        ? ["", `${parts[1]}:${parts[2]}`, parts[3]]
        : (COORDINATES.exec(rest) ?? []);
      return section && name ? [{ section, name, version: filledIn(version) }] : [];
    });
  },
};

const GEM = /^\s*(?:gem|\w+\.add_(\w+_)?dependency)[ (]+["']([\w.-]+)["'],?(.*)/;

export const gemfile: Manifest = {
  ecosystem: "rubygems",
  path: /(^|\/)(Gemfile|gems\.rb|[\w.-]+\.gemspec)$/,
  read({ text }) {
    const groups: { name: string; indent: number }[] = [];
    return text.split("\n").flatMap((written): Declared[] => {
      const line = written.replace(/(^|\s)#(?!\{).*/, "");
      const indent = line.search(/\S/);
      const group = /^\s*group\b(.*)\bdo\b/.exec(line)?.[1];
      if (group) groups.push({ name: group.match(/\w+/g)?.join(",") ?? "", indent });
      if (line.trim() === "end" && groups.at(-1)?.indent === indent) groups.pop();
      const [, kind, name, rest = ""] = GEM.exec(line) ?? [];
      const section = kind === "development_" ? "development" : (groups.at(-1)?.name ?? "default");
      return name ? [{ section, name, version: plain(rest) }] : [];
    });
  },
};

const SWIFT_PACKAGE =
  /\.package\(\s*(?:name:\s*"[^"]*",\s*)?(?:url|path|id):\s*"([^"]+)"((?:[^()]|\([^()]*\)){0,400})\)/g;

export const packageSwift: Manifest = {
  ecosystem: "swift",
  path: /(^|\/)Package(@swift-[\d.]+)?\.swift$/,
  read: ({ text }) =>
    [...withoutComments(text).matchAll(SWIFT_PACKAGE)].map(([, place = "", rest = ""]) => ({
      section: "dependencies",
      name: place.replace(/\.git$/, ""),
      version: plain(rest.replace(/^\s*,/, "")),
    })),
};

/** Strings are matched too, so that the `//` of an address starts no comment. */
function withoutComments(code: string): string {
  return code.replace(/("[^"\n]*"|'[^'\n]*')|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, "$1");
}

function plain(argumentList: string): string {
  const text = argumentList.replace(/["']/g, "").replace(/\s+/g, " ").trim();
  return text.includes("(") ? text : text.replace(/\)$/, "");
}
