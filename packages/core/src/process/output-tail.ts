import { stripVTControlCharacters } from "node:util";
import { maskSecrets, maskVariables } from "../quoting";
import type { Environment } from "./executable";
import { credentialsIn } from "./project-environment";

const KEPT_BYTES = 16_000;

/** The end of a command's output, where the summary is, in bounded memory however much it prints. */
export class OutputTail {
  private kept: Buffer = Buffer.alloc(0);
  private total = 0;

  add(chunk: Buffer): void {
    this.total += chunk.length;
    this.kept = Buffer.concat([this.kept, chunk.subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES);
  }

  /** Without colours, redrawn lines, or secrets: those of a known shape, and the values of secret variables in `env`. */
  text(env: Environment): string {
    const dropped = this.total - this.kept.length;
    // The cut may have halved a secret, which then could not be recognised.
    const whole = dropped > 0 ? this.kept.toString().replace(/^.*\n(?=.)|^\S{0,500}/, "") : this.kept.toString();
    const lines = stripVTControlCharacters(whole).split(/\r*\n/);
    const secrets = { ...env, PROOFMARK_CREDENTIALS: credentialsIn(env).join("\n") };
    const text = maskVariables(lines.map((line) => line.slice(line.lastIndexOf("\r") + 1)).join("\n"), secrets);
    return `${dropped > 0 ? `[${dropped} earlier bytes were dropped]\n` : ""}${maskSecrets(text).trimEnd()}`;
  }
}
