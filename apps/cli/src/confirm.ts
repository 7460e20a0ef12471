import { createInterface } from "node:readline";

/** An agent's shell may leave stdin open and never write to it. */
const PIPE_PATIENCE_MS = 500;

/** Asks on stderr. Undefined when nobody is there to answer. */
export function confirm(question: string, signal: AbortSignal): Promise<boolean | undefined> {
  process.stderr.write(`${question} [y/N] `);
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  const timer = process.stdin.isTTY ? undefined : setTimeout(() => lines.close(), PIPE_PATIENCE_MS);
  return new Promise<boolean | undefined>((resolve) => {
    lines.once("line", (line) => resolve(/^y(es)?$/i.test(line.trim())));
    lines.once("close", () => resolve(undefined));
  }).finally(() => {
    clearTimeout(timer);
    lines.close();
    process.stdin.destroy();
    if (!process.stdin.isTTY) process.stderr.write("\n");
  });
}
