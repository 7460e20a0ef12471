import { printable } from "@proofmark/core";

const FIRST_LOG_MS = 5000;
const LONGEST_SILENCE_MS = 60_000;
const CLEAR_LINE = "\r\u001b[K";

interface Progress {
  show(status: string): void;
  end(): void;
}

/** One line that rewrites itself on a terminal; in a log, a line at growing intervals, so that quick work leaves none. */
export function progressOn(stream: NodeJS.WriteStream, { TERM }: NodeJS.ProcessEnv): Progress {
  const isLive = stream.isTTY === true && TERM !== "dumb";
  let shown = false;
  let loggedAt = Date.now();
  let interval = FIRST_LOG_MS;
  return {
    show(status) {
      if (isLive) {
        shown = true;
        stream.write(CLEAR_LINE + printable(status).slice(0, (stream.columns || 80) - 1));
      } else if (Date.now() - loggedAt >= interval) {
        interval = Math.min(2 * interval, LONGEST_SILENCE_MS);
        loggedAt = Date.now();
        stream.write(`${printable(status)}\n`);
      }
    },
    end() {
      if (shown) stream.write(CLEAR_LINE);
    },
  };
}
