import { type NotMeasured, ProofmarkError } from "@proofmark/core";
import type { FilePatch } from "./file-patch";
import { readHunks } from "./hunks";
import { markedName, sharedPath, splitNames, unquote } from "./names";
import { PatchReader, tooLarge } from "./reader";

const MAX_HEADER_LENGTH = 20_000;
const MAX_FILES = 20_000;
const MAX_PATH_DEPTH = 100;
const GIT_HEADER = /^diff --(git|cc|combined) (.+)$/s;
const EXTENDED_HEADER =
  /^(old mode|new mode|mode|deleted file mode|new file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.+)$/s;
const BINARY = /^(?:Binary files (?:(.+) )?differ|GIT binary patch)$/s;
const ENCODED_MAIL = /^Content-Transfer-Encoding: (?:base64|quoted-printable)/i;
/** Lines with which `diff` and git mention a difference and do not show it. */
const UNSHOWN =
  /^(?:Only in (.+): (.+)|Submodule (.+) (?:[0-9a-f]{7,64}\.{2,3}[0-9a-f]{7,64}|contains )|\* Unmerged path (.+))/;

/** Reads a patch from git or from `diff -u`. Text around the diffs, such as a mail's, is skipped. */
export function parsePatch(patch: string | Uint8Array): FilePatch[] {
  return readPatch(patch).files;
}

export function readPatch(patch: string | Uint8Array): { files: FilePatch[]; notMeasured: NotMeasured[] } {
  const reader = new PatchReader(patch);
  const files: FilePatch[] = [];
  const notMeasured: NotMeasured[] = [];
  while (reader.raw() !== undefined) {
    const line = reader.peek();
    if (line.length > MAX_HEADER_LENGTH) reader.take();
    else if (GIT_HEADER.test(line)) files.push(readGitFile(reader));
    else if (hasNames(reader)) files.push(readPlainFile(reader));
    else if (/^Binary files .* and /.test(line) && line.endsWith(" differ")) files.push(readPlainBinary(reader));
    else notMeasured.push(...skipLine(reader));
    if (files.length + notMeasured.length > MAX_FILES) throw tooLarge("names more than 20,000 files");
  }
  if (files.some(({ oldPath, newPath }) => isTooDeep(oldPath) || isTooDeep(newPath)))
    throw tooLarge(`has a path more than ${MAX_PATH_DEPTH} folders deep`);
  if (files.length > 0) return { files, notMeasured };
  throw new ProofmarkError(
    "PATCH_INVALID",
    reader.lineNumber === 1 ? "The patch is empty." : "The input holds no patch.",
    {
      help: "Give `--diff` the output of `git diff`, `git format-patch` or `diff -u`.",
    },
  );
}

function isTooDeep(path: string | null): boolean {
  return path !== null && path.split("/").length > MAX_PATH_DEPTH + 1;
}

function skipLine(reader: PatchReader): NotMeasured[] {
  const line = reader.peek();
  if (/^@@+ -\d/.test(line)) reader.fail("this hunk belongs to no file");
  if (ENCODED_MAIL.test(line)) reader.fail("the mail is encoded; decode it with `git mailinfo` first");
  reader.take();
  const [, folder, name, submodule, unmerged] = UNSHOWN.exec(line) ?? [];
  const what = folder ? `${folder}/${name}` : (submodule ?? unmerged);
  return what ? [{ what, reason: "the patch mentions it, and does not show how it changed" }] : [];
}

function hasNames(reader: PatchReader): boolean {
  return reader.peek().startsWith("--- ") && reader.peek(1).startsWith("+++ ");
}

function fileAt(path: string, status: FilePatch["status"]): FilePatch {
  const oldPath = status === "added" ? null : path;
  return { status, oldPath, newPath: status === "deleted" ? null : path, binary: false, combined: false, hunks: [] };
}

function readPlainFile(reader: PatchReader): FilePatch {
  if (reader.peek(1).length > MAX_HEADER_LENGTH) reader.fail("the file's name is too long");
  const [before, after] = [markedName(reader.take()), markedName(reader.take())];
  const path = sharedPath(before.name, after.name);
  if (path === "" || path === "/dev/null") reader.fail("the file has no name", reader.lineNumber - 1);
  const hunks = readHunks(reader);
  // A file that really dates from the epoch, as in a reproducible archive, has lines on that side.
  const only = (kind: string): boolean => hunks.every(({ lines }) => lines.every((line) => line.kind === kind));
  if (before.missing && only("added")) return { ...fileAt(path, "added"), hunks };
  return { ...fileAt(path, after.missing && only("deleted") ? "deleted" : "modified"), hunks };
}

function readPlainBinary(reader: PatchReader): FilePatch {
  const [before = "", after = ""] = splitNames(BINARY.exec(reader.take())?.[1] ?? "", " and ") ?? [];
  const status = before === "/dev/null" ? "added" : after === "/dev/null" ? "deleted" : "modified";
  return { ...fileAt(sharedPath(before, after), status), binary: true };
}

function readGitFile(reader: PatchReader): FilePatch {
  const start = reader.lineNumber;
  const [, form, names = ""] = GIT_HEADER.exec(reader.take()) ?? [];
  const headers = new Map<string, string>();
  for (let found = EXTENDED_HEADER.exec(reader.peek()); found; found = EXTENDED_HEADER.exec(reader.peek())) {
    if (reader.take().length > MAX_HEADER_LENGTH) reader.fail("the header is too long", reader.lineNumber - 1);
    headers.set(found[1] ?? "", found[2] ?? "");
  }
  const combined = form !== "git";
  const pair = combined
    ? undefined
    : (splitNames(names, " ") ?? reader.fail("the header should name two files", start));
  const file = { ...describeFile(pair ? sharedPath(...pair) : unquote(names), headers), combined };

  if (BINARY.test(reader.peek())) {
    reader.take();
    return { ...file, binary: true };
  }
  if (hasNames(reader) && !combined && !areNamesOf(file, reader)) {
    // After a rename or a new mode, which need no hunks, these names start the next file's diff.
    if (!lacksContent(file)) return file;
    reader.fail(`this is not the file that line ${start} names`);
  }
  if (hasNames(reader)) {
    const plain = readPlainFile(reader);
    // Patches written by hand often leave out the line that says a file is new or gone.
    const stated = file.status === "modified" ? fileAt(file.newPath ?? "", plain.status) : file;
    return { ...file, status: stated.status, oldPath: stated.oldPath, newPath: stated.newPath, hunks: plain.hunks };
  }
  if (!combined && (reader.peek().startsWith("--- ") || lacksContent(file))) {
    reader.fail(`the diff that starts at line ${start} is cut short`);
  }
  return file;
}

function areNamesOf({ oldPath, newPath }: FilePatch, reader: PatchReader): boolean {
  return [oldPath, newPath].some((path, side) => path && `/${markedName(reader.peek(side)).name}`.endsWith(`/${path}`));
}

/** Whether the headers promise hunks. */
function lacksContent({ status, oldId, newId, oldMode, newMode }: FilePatch): boolean {
  if (status === "deleted") return false;
  if (status === "added") return !isEmptyBlob(newId);
  return oldId !== newId || (status === "modified" && oldMode === newMode);
}

export function isEmptyBlob(id: string | undefined): boolean {
  return id === undefined || /^(?:e69d|473a)/.test(id);
}

function describeFile(path: string, headers: ReadonlyMap<string, string>): FilePatch {
  const [ids = "", sameMode] = headers.get("index")?.split(" ") ?? [];
  const [oldId, newId] = sidesOf(ids).map((id) => (/^[0-9a-f]{4,64}$/.test(id) && /[^0]/.test(id) ? id : undefined));
  const [parentMode, mergedMode] = headers.has("mode") ? sidesOf(headers.get("mode") ?? "") : [];
  const oldMode = headers.get("old mode") ?? headers.get("deleted file mode")?.slice(0, 6) ?? parentMode ?? sameMode;
  const newMode = headers.get("new mode") ?? headers.get("new file mode") ?? mergedMode ?? sameMode;
  const details = { oldId, newId, oldMode, newMode };
  for (const [verb, status] of [
    ["rename", "renamed"],
    ["copy", "copied"],
  ] as const) {
    const [from, to] = [headers.get(`${verb} from`), headers.get(`${verb} to`)];
    if (from && to) return { ...fileAt(unquote(to), status), oldPath: unquote(from), ...details };
  }
  if (headers.has("new file mode")) return { ...fileAt(path, "added"), ...details };
  return { ...fileAt(path, headers.has("deleted file mode") ? "deleted" : "modified"), ...details };
}

/** "a..b", or "a,c..b" for a merge. */
function sidesOf(range: string): string[] {
  return range.split("..").map((side) => side.split(",")[0] ?? "");
}
