import { globMatcher } from "@proofmark/core";
import { readFrontmatter } from "../frontmatter";
import type { ModuleGuide } from "./guide";

/**
 * Which of `paths`, all beneath `directory`, a rule file is for. Throws `GLOB_INVALID`.
 * With no globs, Claude's rules always apply, while Cursor's and Copilot's wait to be asked for.
 */
export function applicability(
  text: string,
  kind: ModuleGuide["kind"],
  directory: string,
  paths: string[],
): Pick<ModuleGuide, "paths" | "globs"> {
  const globs = conditionOf(text);
  if (globs === "always") return { paths };
  if (globs.length === 0) return { paths: kind === "claude" ? paths : [] };

  const matches = globMatcher(globs.map((glob) => (glob.includes("/") ? glob : glob.replace(/^!?/, "$&**/"))));
  const below = directory === "" ? 0 : directory.length + 1;
  return { paths: paths.filter((path) => matches(path.slice(below)) || matches(path)), globs };
}

/** The globs in a rule file's frontmatter, as written. */
export function conditionOf(text: string): string[] | "always" {
  const entries = readFrontmatter(text, (key) => /^(?:paths|globs|applyTo|alwaysApply)$/i.test(key));
  const [always] = entries.filter(({ key }) => key.toLowerCase() === "alwaysapply");
  if (/^(?:true|yes)$/i.test(String(always?.value))) return "always";
  return entries.filter((entry) => entry !== always).flatMap(({ value }) => globsIn(value));
}

// An unquoted glob that begins with a star is not YAML, so a list of them arrives here as the text that was written.
function globsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(globsIn);
  if (typeof value !== "string") return [];
  const list = value.startsWith("[") && value.endsWith("]") ? value.slice(1, -1) : value;
  return (list.match(/(?:\{[^{}\n]{0,200}\}|[^,\n])+/g) ?? [])
    .map((item) =>
      item
        .trim()
        .replace(/^- +/, "")
        .replace(/^["'“‘]|["'”’]$/g, ""),
    )
    .filter((glob) => glob !== "" && !glob.startsWith("#"));
}
