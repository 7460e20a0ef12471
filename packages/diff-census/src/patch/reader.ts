import { isUtf8 } from "node:buffer";
import { decodeText, ProofmarkError } from "@proofmark/core";
import { decodeLossless } from "../lossless";

const MAX_PATCH_BYTES = 32 * 1024 * 1024;
/** Each byte that is not UTF-8 is kept apart, at a hundred times its size. */
const MAX_LEGACY_BYTES = 256 * 1024;
const MAX_LINES = 500_000;
const ESCAPE = "\u001b";
const COLOUR = new RegExp(`${ESCAPE}\\[[0-9;]{0,40}m`, "g");
const COLOURED_HEADER = new RegExp(`^${ESCAPE}\\[[0-9;]{0,40}m(?:diff |--- |@@)`, "m");

/** A patch's lines, and the place that has been reached in them. */
export class PatchReader {
  readonly #lines: string[];
  #at = 0;

  constructor(patch: string | Uint8Array) {
    if (patch.length > MAX_PATCH_BYTES) throw tooLarge("is larger than 32 MiB");
    const text = (typeof patch === "string" ? patch : decodePatch(patch)).replace(/^\ufeff+/, "");
    this.#lines = (COLOURED_HEADER.test(text) ? text.replace(COLOUR, "") : text).split("\n", MAX_LINES + 2);
    if (this.#lines.at(-1) === "") this.#lines.pop();
    if (this.#lines.length > MAX_LINES) throw tooLarge("has more than 500,000 lines");
    this.#refuseDamage();
  }

  /** An editor or a mail program went over every line, so paths and content can no longer be trusted. */
  #refuseDamage(): void {
    const [first = ""] = this.#lines;
    if (this.#lines.length === 1 && /\r@@ /.test(first)) this.fail("its lines end in a bare carriage return");
    const padded = this.#lines.findIndex((line) => /^@@ -[\d,]+ \+[\d,]+ @@[ \u00a0]+\r?$/.test(line));
    const isEveryLine = padded !== -1 && this.#lines.every((line) => /(^|[ \u00a0])\r?$/.test(line.slice(-2)));
    if (isEveryLine) this.fail("a space was added to the end of every line", padded + 1);
  }

  /** From 1. */
  get lineNumber(): number {
    return this.#at + 1;
  }

  /** A line as it stands, with any carriage return. */
  raw(ahead = 0): string | undefined {
    return this.#lines[this.#at + ahead];
  }

  /** A line as a header: without a carriage return or the mark that a joined file began with, and empty past the end. */
  peek(ahead = 0): string {
    const raw = this.raw(ahead) ?? "";
    const line = raw.startsWith("\ufeff") ? raw.slice(1) : raw;
    return line.endsWith("\r") ? line.slice(0, -1) : line;
  }

  take(): string {
    const line = this.peek();
    this.#at++;
    return line;
  }

  fail(cause: string, line = this.lineNumber): never {
    const unseen = unseenIn(this.#lines[line - 1] ?? "");
    throw new ProofmarkError("PATCH_INVALID", `Cannot read the patch at line ${line}: ${cause}${unseen}.`, {
      help: "Make the patch again with `git diff` or `diff -u`, and pass it on unedited.",
    });
  }
}

/** What pasting leaves in a line, and an editor does not show. */
function unseenIn(line: string): string {
  if (line.includes("\u00a0")) return "; the line holds a no-break space";
  return line.includes(ESCAPE) ? "; the line holds a colour code" : "";
}

export function tooLarge(how: string): ProofmarkError {
  return new ProofmarkError("PATCH_TOO_LARGE", `The patch ${how}.`, {
    help: "Compare the commits instead: `--base REF --head REF`.",
  });
}

/** Windows PowerShell redirects output as UTF-16. Anything else is kept byte for byte, so that blob ids still hold. */
function decodePatch(patch: Uint8Array): string {
  const bytes = Buffer.from(patch.buffer, patch.byteOffset, patch.length);
  const isWide = bytes[0] === 0 || bytes[1] === 0 || bytes[0] === 0xff || bytes[0] === 0xfe;
  // What `>>` added in the other encoding would be skipped like a mail's text.
  if (bytes.includes("\n@@ -") && bytes.includes(Buffer.from("\n@@ -", "utf16le"))) {
    throw new ProofmarkError("PATCH_INVALID", "Part of the patch is UTF-16, and part of it is not.", {
      help: "Make it again in one step, with `git diff --output FILE`.",
    });
  }
  const wide = isWide ? decodeText(bytes) : undefined;
  if (wide !== undefined) return wide;
  if (!isUtf8(bytes) && bytes.reduce((count, byte) => count + (byte >> 7), 0) > MAX_LEGACY_BYTES)
    throw tooLarge("is not UTF-8, and more than 256 KiB of it is not ASCII");
  return decodeLossless(bytes);
}
