/** Proofmark could not judge. Faulty code yields findings instead; this is for bad input and broken surroundings. */
export class ProofmarkError extends Error {
  override readonly name = "ProofmarkError";
  /** Stable, in UPPER_SNAKE_CASE; programs may branch on it. */
  readonly code: string;
  /** The way out, as a sentence that a person or an agent can act on. */
  readonly help: string;

  constructor(code: string, message: string, options: { help: string; cause?: unknown }) {
    super(message, { cause: options.cause });
    this.code = code;
    this.help = options.help;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
