import type { Claim } from "./assertions";
import { closestTo, missing, type Outcome, readAll } from "./outcome";
import type { ClaimWorkspace } from "./workspace";

interface ScriptFormat {
  label: string;
  atRoot: string;
  file: RegExp;
  /** Undefined when the file may define names that it does not spell out. */
  namesIn(text: string): string[] | undefined;
}

const PACKAGE: ScriptFormat = {
  label: "package.json",
  atRoot: "package.json",
  file: /(?:^|\/)package\.json$/,
  namesIn: scriptsIn,
};
const FORMATS: Readonly<Record<string, ScriptFormat>> = {
  make: { label: "Makefile", atRoot: "Makefile", file: /(?:^|\/)(?:gnu)?makefile$|\.mk$/i, namesIn: targetsIn },
  just: { label: "justfile", atRoot: "justfile", file: /(?:^|\/)\.?justfile$|\.just$/i, namesIn: recipesIn },
};

export async function checkScript({ name, runner = "npm" }: Claim, workspace: ClaimWorkspace): Promise<Outcome> {
  const { label, atRoot, file, namesIn } = FORMATS[runner] ?? PACKAGE;
  const [root = ""] = (await readAll(workspace.source, [atRoot])) ?? [];
  if (namesIn(root)?.includes(name)) return "verified";

  const texts = await readAll(
    workspace.source,
    (await workspace.files()).filter((path) => file.test(path)),
  );
  if (!texts?.length) return "unknown";
  const lists = texts.map(namesIn);
  const names = lists.flatMap((list) => list ?? []);
  if (names.includes(name)) return "verified";
  if (lists.includes(undefined) || (runner === "npm" && name === "env")) return "unknown";
  const runsBinaries = runner === "yarn" || runner === "bun";
  if (runsBinaries && (workspace.hasProgram(name) || texts.some((text) => text.includes(name)))) return "unknown";
  return missing("script", name, `no ${label} defines it`, closestTo(name, names));
}

function scriptsIn(text: string): string[] | undefined {
  try {
    return Object.keys(JSON.parse(text)?.scripts ?? {});
  } catch {
    return undefined;
  }
}

function targetsIn(text: string): string[] | undefined {
  const heads = headsIn(text).flatMap((head) => head.split(/\s+/));
  const isOpen = /^-?include |\$\(eval /m.test(text) || heads.some((head) => /\$|%$|^\.DEFAULT$/.test(head));
  return isOpen ? undefined : heads;
}

function recipesIn(text: string): string[] | undefined {
  if (/^(?:import|mod|set fallback)\b/m.test(text)) return undefined;
  return [...text.matchAll(/^(?:alias |@)?([\w-]+)/gm)].map(([, name = ""]) => name);
}

function headsIn(text: string): string[] {
  return [...text.matchAll(/^([^\s#:=][^\n:=]*):(?!=)/gm)].map(([, head = ""]) => head.trim());
}
