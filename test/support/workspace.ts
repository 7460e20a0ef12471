import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PACKAGES = fs.readdirSync(path.join(ROOT, "packages"));

export const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");

export function filesUnder(folder, extension) {
  const names = fs.readdirSync(path.join(ROOT, folder), { recursive: true });
  return names.filter((name) => name.endsWith(extension)).map((name) => path.join(folder, name));
}

/** The bodies of a Markdown text's fences in one language. */
export function fences(markdown, language) {
  return [...markdown.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, "gm"))].map(([, body]) => body);
}
