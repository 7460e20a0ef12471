import { daysBetween, groupBy, utcDate } from "@proofmark/core";
import { daysOf } from "../../replay/totals";
import type { ReplayedCommit } from "../../replay-report";

export interface Period {
  name: string;
  /** Its name on the axis. */
  tick: string;
  commits: ReplayedCommit[];
}

export interface Timeline {
  /** What one bar stands for. */
  unit: string;
  /** Oldest first, quiet ones included. */
  periods: Period[];
}

const MAX_PERIODS = 54;
const FEW_COMMITS = 20;
const FEW_DAYS = 4;
const DAY_MS = 86_400_000;
/** From the Monday before 1 January 1970. */
const WEEK_OFFSET = 3;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const dayOf = (date: string): number => Date.parse(date) / DAY_MS;
const dateOf = (day: number): string => utcDate(new Date(day * DAY_MS));
const monthOf = (date: string): number => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1;

/** Finest first. Each numbers its periods without gaps. */
const CALENDARS: { unit: string; numberOf(date: string): number; nameOf(number: number): string }[] = [
  { unit: "day", numberOf: dayOf, nameOf: dateOf },
  {
    unit: "week, from Monday",
    numberOf: (date) => Math.floor((dayOf(date) + WEEK_OFFSET) / 7),
    nameOf: (week) => dateOf(week * 7 - WEEK_OFFSET),
  },
  { unit: "month", numberOf: monthOf, nameOf: (month) => `${MONTHS[month % 12]} ${Math.floor(month / 12)}` },
  {
    unit: "quarter",
    numberOf: (date) => Math.floor(monthOf(date) / 3),
    nameOf: (quarter) => `Q${(quarter % 4) + 1} ${Math.floor(quarter / 4)}`,
  },
  { unit: "year", numberOf: (date) => Number(date.slice(0, 4)), nameOf: String },
];

/** Calendar periods where they give a readable number of bars, and runs of commits where they do not. */
export function timelineOf(commits: readonly ReplayedCommit[]): Timeline {
  const [first, last] = daysOf(commits);
  const isBrief = daysBetween(first, last) < FEW_DAYS;
  const calendar = CALENDARS.find(({ numberOf }) => numberOf(last) - numberOf(first) < MAX_PERIODS);
  if (!calendar || isBrief || commits.length <= FEW_COMMITS) return runsOf(commits.toReversed(), isBrief);
  const { unit, numberOf, nameOf } = calendar;
  const byNumber = groupBy(commits, ({ date }) => String(numberOf(date)));
  const periods = Array.from({ length: numberOf(last) - numberOf(first) + 1 }, (_, at) => {
    const number = numberOf(first) + at;
    return { name: nameOf(number), tick: nameOf(number), commits: byNumber.get(String(number)) ?? [] };
  });
  return { unit, periods };
}

function runsOf(oldestFirst: readonly ReplayedCommit[], isBrief: boolean): Timeline {
  const size = Math.ceil(oldestFirst.length / MAX_PERIODS);
  const periods = oldestFirst.flatMap(({ commit, date }, at) => {
    if (at % size !== 0) return [];
    const id = commit.slice(0, 7);
    const name = `${date}, ${size === 1 ? "" : "from "}${id}`;
    return [{ name, tick: isBrief ? id : date, commits: oldestFirst.slice(at, at + size) }];
  });
  return { unit: size > 1 ? `run of ${size} commits` : "commit", periods };
}
