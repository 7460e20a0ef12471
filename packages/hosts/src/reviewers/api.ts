import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, type ReviewerAnswer, type ReviewerRequest } from "@proofmark/core";
import { recordOf } from "../payload";
import { failed, timedOut } from "./answer";
import type { Endpoint } from "./endpoint";

const MAX_RETRIES = 2;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 60_000;

type Send = (schema: Record<string, unknown> | undefined, signal: AbortSignal) => Promise<ReviewerAnswer>;

/** The clients' own retries are off: they would wait past the deadline, and report a rate limit as a timeout. */
export async function askApi(send: Send, request: ReviewerRequest, endpoint: Endpoint): Promise<ReviewerAnswer> {
  const endsAt = performance.now() + request.timeoutMs;
  const deadline = AbortSignal.timeout(Math.ceil(request.timeoutMs));
  const signal = request.signal ? AbortSignal.any([deadline, request.signal]) : deadline;
  let schema = request.schema && { ...request.schema };
  let retries = 0;
  while (true) {
    try {
      return await send(schema, signal);
    } catch (error) {
      if (deadline.aborted) return timedOut(request.timeoutMs);
      if (schema && mayRejectSchema(error)) {
        schema = undefined;
        continue;
      }
      const pause = pauseAfter(error, retries++);
      if (pause === undefined || performance.now() + pause >= endsAt) return failureOf(error, endpoint);
      await sleep(pause, undefined, { signal: request.signal });
    }
  }
}

const statusOf = (error: unknown): number => Number(recordOf(error).status ?? 0);

/** Servers word this in too many ways to tell it from another bad request, which costs one more try. */
function mayRejectSchema(error: unknown): boolean {
  const status = statusOf(error);
  return (
    status === 400 || status === 422 || (status >= 500 && /response_format|schema|grammar/i.test(messageOf(error)))
  );
}

/** Undefined when it is not worth another try. */
function pauseAfter(error: unknown, retries: number): number | undefined {
  const status = statusOf(error);
  if (retries >= MAX_RETRIES || (status !== 429 && status < 500)) return undefined;
  const { headers } = recordOf(error);
  const asked = headers instanceof Headers ? Number.parseFloat(headers.get("retry-after") ?? "") : Number.NaN;
  const pause = asked >= 0 ? asked * 1000 : FIRST_PAUSE_MS * 2 ** retries;
  return pause > LONGEST_PAUSE_MS ? undefined : pause;
}

function failureOf(error: unknown, { url, keyAdvice }: Endpoint): ReviewerAnswer {
  const { host } = new URL(url);
  const status = statusOf(error);
  const said = `${host} answered ${messageOf(error)}`;
  // A server may quote a part of the key that it refuses.
  if (status === 401) return failed("no-key", `${host} answered 401: ${keyAdvice}`);
  if (status === 429) return failed("rate-limit", said);
  if (status === 408) return failed("timeout", said);
  if (status >= 500) return failed("unavailable", said);
  if (status > 0) return failed(/content.(filter|policy)/i.test(said) ? "refusal" : "error", said);
  if (/timed out/i.test(messageOf(error))) return failed("timeout", `${host} did not answer in time`);
  if (!recordOf(error).cause) return failed("error", `the reply of ${host} cannot be read: ${messageOf(error)}`);
  return failed("unavailable", `the connection to ${host} failed: ${messageOf(rootCause(error))}`);
}

function rootCause(error: unknown): unknown {
  const { cause } = recordOf(error);
  return cause && messageOf(cause) ? rootCause(cause) : error;
}
