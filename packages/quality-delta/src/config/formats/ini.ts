import { type Format, isRecord, type Key, unreadable } from "./document";

type Table = Record<string, unknown>;

interface IniEntry {
  section: string;
  key: string;
  value: string;
  line: number;
}

/** Python's dialect, which npm's parsers do not read: `:` may stand for `=`, and a value goes on in indented lines. */
export const ini: Format = (file) => {
  const value: Table = Object.create(null);
  const lines = new Map<string, number>();
  for (const { section, key, value: text, line } of iniEntries(file.text, true)) {
    if (section === "") throw unreadable(file, line, "a setting stands before the first [section]");
    // `[coverage:report]` is then the same as TOML's `[coverage.report]`.
    const path = section.split(":", 2);
    const table = path.reduce(tableIn, value);
    if (key !== "") table[key] = text;
    lines.set(fold(key === "" ? path : [...path, key]), line);
    if (!lines.has(fold([key]))) lines.set(fold([key]), line);
  }
  const lineOf = (path: readonly Key[]): number => {
    const found = lines.get(fold(path)) ?? lines.get(fold(path.slice(-1)));
    return found ?? (path.length > 1 ? lineOf(path.slice(0, -1)) : 1);
  };
  return { value, lineOf };
};

/** Every setting in order. A section's header is an entry with an empty key. */
export function iniEntries(text: string, valuesContinue: boolean): IniEntry[] {
  const entries: IniEntry[] = [];
  let keyIndent = 0;
  for (const [index, raw] of text.split("\n").entries()) {
    const content = raw.replace(/(?:^|\s)[#;].*/, "").trim();
    if (content === "") continue;
    const last = entries.at(-1);
    const indent = raw.search(/\S/);
    if (valuesContinue && last?.key && indent > keyIndent) {
      last.value += `\n${content}`;
    } else if (content.startsWith("[") && content.endsWith("]")) {
      entries.push({ section: content.slice(1, -1).trim(), key: "", value: "", line: index + 1 });
    } else {
      const [key = ""] = content.split(/[=:]/, 1);
      const value = content.slice(key.length + 1).trim();
      entries.push({ section: last?.section ?? "", key: key.trim().toLowerCase(), value, line: index + 1 });
      keyIndent = indent;
    }
  }
  return entries;
}

function tableIn(parent: Table, name: string): Table {
  if (!isRecord(parent[name])) parent[name] = Object.create(null);
  return parent[name] as Table;
}

function fold(path: readonly Key[]): string {
  return path.join("\n").toLowerCase().replaceAll("_", "-");
}
