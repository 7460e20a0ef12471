import { parseDate, utcDate } from "@proofmark/core";

/** The date that exceptions are held to. The only place where the clock is read. */
export function today(asOf: string | undefined): string {
  return asOf === undefined ? utcDate(new Date()) : parseDate(asOf, "--as-of");
}
