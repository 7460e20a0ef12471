import { ProofmarkError } from "./error";
import { shorten } from "./quoting";

/** What a written date means. Dates are YYYY-MM-DD, so they compare as text. */
export type DateReading =
  { status: "date"; date: string } | { status: "ambiguous"; dates: [string, string] } | { status: "invalid" };

/** Settles `01/02/2027`, where the writer has said which comes first. */
export type DateOrder = "day-first" | "month-first";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = `(?:${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join("|")}|sept)\\.?`;
const DAY = "\\d{1,2}(?:st|nd|rd|th)?";
const JOIN = "[-/.\\u2010-\\u2015]";
const TIME = "[T ]\\d{2}:\\d{2}(?::\\d{2}(?:\\.\\d{1,9})?)?(?:Z|[+-]\\d{2}:\\d{2})?";
const GAP = "(?:, ?| of |[-/ ])";

/** The source of a case-insensitive regular expression for everything that is shaped like a date. */
export const DATE_SHAPE = `(?:${[
  `\\d{4}${JOIN}\\d{1,2}${JOIN}\\d{1,2}(?:${TIME})?`,
  `\\d{1,2}${JOIN}\\d{1,2}${JOIN}\\d{4}`,
  `${DAY}${GAP}${MONTH}${GAP}\\d{4}`,
  `${MONTH}${GAP}${DAY}${GAP}\\d{4}`,
  `\\d{4}${GAP}${MONTH}${GAP}${DAY}`,
  "\\d{4}年\\d{1,2}月\\d{1,2}日",
  "20\\d{6}",
].join("|")})(?!\\d)`;

const WEEKDAY = /^(?:sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?\.?,? /i;

const DAY_MS = 86_400_000;
const INVALID: DateReading = { status: "invalid" };

/** Reads ISO dates and every other spelling with one meaning. A time with an offset gives its day in UTC. */
export function readDate(written: string, order?: DateOrder): DateReading {
  const text = tidied(written);
  // Compiling the whole shape takes milliseconds.
  if (!/^\d{4}-\d\d-\d\d$/.test(text) && !new RegExp(`^${DATE_SHAPE}$`, "i").test(text)) return INVALID;
  const [date, other] = new Set(candidates(text, order).flatMap(calendarDate));
  if (date === undefined) return INVALID;
  if (other !== undefined) return { status: "ambiguous", dates: [date, other] };
  const zonedTime = /\d{2}:\d{2}[\d:.]*(?:Z|[+-]\d{2}:\d{2})$/.exec(text)?.[0];
  if (zonedTime === undefined) return { status: "date", date };
  const instant = new Date(`${date}T${zonedTime}`);
  return Number.isNaN(instant.getTime()) ? INVALID : { status: "date", date: utcDate(instant) };
}

/** As `readDate`, but throws `DATE_INVALID`. `what` says where the date came from, such as `--as-of`. */
export function parseDate(written: string, what: string): string {
  const reading = readDate(written);
  if (reading.status === "date") return reading.date;
  const fault = reading.status === "ambiguous" ? `could mean ${reading.dates.join(" or ")}` : "is not a date";
  throw new ProofmarkError("DATE_INVALID", `${what}: "${shorten(written, 40)}" ${fault}.`, {
    help: "Write the date as YYYY-MM-DD.",
  });
}

export function utcDate(instant: Date): string {
  return instant.toISOString().slice(0, 10);
}

/** Negative when `to` is the earlier. */
export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

/** Without what does not change the meaning: wide digits, odd spaces, a weekday, a full stop, an offset's spelling. */
function tidied(written: string): string {
  return written
    .normalize("NFKC")
    .replace(/\s+/g, " ")
    .trim()
    .replace(WEEKDAY, "")
    .replace(/\.$/, "")
    .replace(/(?<=\d[-/.]) (?=\d)/g, "")
    .replace(/(?<=:\d\d(?:\.\d{1,9})?) ?(?:z|utc|gmt)$/i, "Z")
    .replace(/(?<=:\d\d(?:\.\d{1,9})?) ?([+-]\d\d):?(\d\d)$/, "$1:$2");
}

type YearMonthDay = [number, number, number];

function candidates(text: string, order: DateOrder | undefined): YearMonthDay[] {
  const numbers = text.replace(/^(\d{4})(\d{2})(\d{2})$/, "$1-$2-$3").match(/\d+/g) ?? [];
  const [a = 0, b = 0, c = 0] = numbers.map(Number);
  const yearFirst = numbers[0]?.length === 4;
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name.slice(0, 3))) + 1;
  if (month > 0) return [yearFirst ? [a, month, b] : [b, month, a]];
  if (yearFirst) return [[a, b, c]];
  const dayFirst: YearMonthDay = [c, b, a];
  const monthFirst: YearMonthDay = [c, a, b];
  if (order === undefined) return [dayFirst, monthFirst];
  return [order === "day-first" ? dayFirst : monthFirst];
}

function calendarDate([year, month, day]: YearMonthDay): string[] {
  const instant = new Date(Date.UTC(year, month - 1, day));
  const exists = instant.getUTCFullYear() === year && instant.getUTCMonth() === month - 1;
  return exists && instant.getUTCDate() === day ? [utcDate(instant)] : [];
}
