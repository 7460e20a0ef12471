import { decodeText, ProofmarkError } from "@proofmark/core";
import { decodeLossless } from "../lossless";

const MAX_PATCH_BYTES = 128 * 1024 * 1024;
const ESCAPE = "\u001b";
const COLOUR = new RegExp(`${ESCAPE}\\[[0-9;]{0,40}m`, "g");
const COLOURED_HEADER = new RegExp(`^${ESCAPE}\\[[0-9;]{0,40}m(?:diff |--- |@@)`, "m");

/** A patch's lines, and the place that has been reached in them. */
export class PatchReader {
  readonly #lines: string[];
  #at = 0;

  constructor(patch: string | Uint8Array) {
    if (patch.length > MAX_PATCH_BYTES) {
      throw new ProofmarkError("PATCH_TOO_LARGE", "The patch is larger than 128 MiB.", {
        help: "Compare the commits instead: `--base REF --head REF`.",
      });
    }
    const text = (typeof patch === "string" ? patch : decodePatch(patch)).replace(/^\ufeff+/, "");
    this.#lines = (COLOURED_HEADER.test(text) ? text.replace(COLOUR, "") : text).split("\n");
    if (this.#lines.at(-1) === "") this.#lines.pop();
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

  /** A line as a header: without a carriage return, and empty past the end. */
  peek(ahead = 0): string {
    const line = this.raw(ahead) ?? "";
    return line.endsWith("\r") ? line.slice(0, -1) : line;
  }

  take(): string {
    const line = this.peek();
    this.#at++;
    return line;
  }

  fail(cause: string, line = this.lineNumber): never {
    throw new ProofmarkError("PATCH_INVALID", `Cannot read the patch at line ${line}: ${cause}.`, {
      help: "Make the patch again with `git diff` or `diff -u`, and pass it on unedited.",
    });
  }
}

/** Windows PowerShell redirects output as UTF-16. Anything else is kept byte for byte, so that blob ids still hold. */
function decodePatch(bytes: Uint8Array): string {
  const isWide = bytes[0] === 0 || bytes[1] === 0 || bytes[0] === 0xff || bytes[0] === 0xfe;
  return (isWide ? decodeText(bytes) : undefined) ?? decodeLossless(bytes);
}
