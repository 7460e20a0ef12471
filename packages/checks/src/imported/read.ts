import fs from "node:fs";
import { decodeText, messageOf, sha256 } from "@proofmark/core";
import { type JunitReport, parseReport } from "../junit";
import { MAX_REPORT_MIB } from "../reports";
import { parseSarif, type SarifLog } from "../sarif";

export type ResultFile = { path: string; sha256: string } & (
  | { format: "junit"; report: JunitReport }
  | { format: "sarif"; log: SarifLog }
);

/** `doubtful` has a report's kind of name, and a start that does not say what it is. */
export type Appearance = "report" | "doubtful" | "other-xml" | "other";

const START_BYTES = 8192;
const XML_PROLOG = /^(?:\s|<\?[^>]*\?>|<!--(?:(?!-->)[\s\S])*-->|<!DOCTYPE[^>]*>)*/i;

/** By its first bytes, since a folder of artifacts holds logs, coverage and videos too. */
export function appearanceOf(file: string): Appearance {
  const start = startOf(file);
  const element = /^<([\w:.-]+)[\s/>]/.exec(start.replace(XML_PROLOG, ""))?.[1];
  if (/^(.*:)?testsuites?$/i.test(element ?? "")) return "report";
  if (/^\s*\{/.test(start) && /"\$schema"\s*:\s*"[^"]*sarif|"runs"\s*:\s*\[\s*\{\s*"(tool|results)"/i.test(start))
    return "report";
  if (/\.sarif(\.json)?$/i.test(file)) return "report";
  if (/\.xml$/i.test(file)) return element && element !== "html" ? "other-xml" : "doubtful";
  return /\.json$/i.test(file) ? "doubtful" : "other";
}

function startOf(file: string): string {
  if (!fs.existsSync(file) || !fs.statSync(file).isFile()) return "";
  const fd = fs.openSync(file, "r");
  try {
    const buffer = Buffer.alloc(START_BYTES);
    return textOf(buffer.subarray(0, fs.readSync(fd, buffer)));
  } finally {
    fs.closeSync(fd);
  }
}

/** Throws when it is no sound report. With `mayBeOther`, whole JSON of another kind is undefined instead. */
export async function readResultFile(
  file: string,
  { name, root, mayBeOther }: { name: string; root: string | undefined; mayBeOther: boolean },
): Promise<ResultFile | undefined> {
  const bytes = bytesOf(file, name);
  const text = textOf(bytes).trim();
  if (text === "") throw new Error(`${name} is empty`);
  const identity = { path: name, sha256: sha256(bytes) };
  if (text.startsWith("<")) return { ...identity, format: "junit", report: await parseReport(text, name, root) };
  if (mayBeOther && /\.json$/i.test(file) && isOtherJson(text)) return undefined;
  if (text.startsWith("{")) return { ...identity, format: "sarif", log: parseSarif(text, name, root) };
  throw new Error(`${name} is neither JUnit nor SARIF`);
}

function bytesOf(file: string, name: string): Buffer {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > MAX_REPORT_MIB * 2 ** 20) throw new Error(`it is over ${MAX_REPORT_MIB} MiB`);
    return fs.readFileSync(file);
  } catch (error) {
    throw new Error(`${name} cannot be read: ${messageOf(error)}`);
  }
}

function textOf(bytes: Buffer): string {
  return decodeText(bytes) ?? bytes.toString();
}

/** `go test -json` and its kin write one value a line. */
function isOtherJson(text: string): boolean {
  return [text, text.split("\n", 1).join()].some((part) => {
    try {
      const value = JSON.parse(part);
      return value?.runs === undefined || !(value.version === "2.1.0" || value.runs?.[0]?.tool);
    } catch {
      return false;
    }
  });
}
