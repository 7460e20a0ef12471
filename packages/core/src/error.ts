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

const FILE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
};

/** Why a file could not be read or written, in words, for a message that names the file already. */
export function fileFaultOf(error: unknown): string {
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  return (code && FILE_FAULTS[code]) ?? code ?? messageOf(error);
}
