import { daysBetween, parseDate, readDate, utcDate } from "@proofmark/core";
import fc from "fast-check";
import { expect, it } from "vitest";

it.each([
  "2027-02-13",
  "2027-2-13",
  "2027/02/13",
  "2027.02.13",
  "2027–02–13",
  "20270213",
  "13/02/2027",
  "2/13/2027",
  "13.2.2027",
  "13 Feb 2027",
  "13th of February, 2027",
  "13-FEB-2027",
  "Feb. 13, 2027",
  "2027-Feb-13",
  "2027年2月13日",
  "2027-02-13T23:59:59",
  "２０２７－０２－１３",
  "13\u00a0Feb  2027 ",
  "Saturday, February 13, 2027",
  "2027. 2. 13.",
  "2027-02-13 23:00 UTC",
  "2027-02-14 09:00:00 +1300",
  "2027-02-14T09:00:00+13:00",
])("reads %s", (text) => {
  expect(readDate(text)).toEqual({ status: "date", date: "2027-02-13" });
});

it.each(["2026-02-30", "2027-02-29", "2027-13-01", "0000-00-00", "13/13/2027", "2027-02", "1/2/27", "soon", ""])(
  "finds no date in %j",
  (text) => expect(readDate(text)).toEqual({ status: "invalid" }),
);

it("names both meanings of an ambiguous date, unless the order is known or makes no difference", () => {
  expect(readDate("01/02/2027")).toEqual({ status: "ambiguous", dates: ["2027-02-01", "2027-01-02"] });
  expect(readDate("01/02/2027", "month-first")).toEqual({ status: "date", date: "2027-01-02" });
  expect(readDate("02/02/2027")).toEqual({ status: "date", date: "2027-02-02" });
  expect(() => parseDate("01/02/2027", "--as-of")).toThrow(
    '--as-of: "01/02/2027" could mean 2027-02-01 or 2027-01-02.',
  );
});

it("reads back every day that it writes, and counts whole days between them", () => {
  const day = (count) => utcDate(new Date(count * 86_400_000));
  fc.assert(
    fc.property(fc.nat(60_000), fc.nat(60_000), (from, to) => {
      expect(daysBetween(parseDate(day(from), "from"), parseDate(day(to), "to"))).toBe(to - from);
    }),
  );
});
