import { DATE_SHAPE, type DateReading, readDate } from "@proofmark/core";
import type { Place } from "./links";

const READ =
  "\\b(?:retrieved|retrieval|accessed|access date|visited|fetched|viewed|consulted|checked|verified|as of|read on|" +
  "abgerufen|consulté|consultado)|取得|参照|閲覧|確認";
const MAX_LINES_BELOW = 10;

/** Reads the days on which a document says that its links were read. */
export function retrievalDates(
  prose: readonly string[],
  hasLink: (line: number) => boolean,
): (place: Place) => DateReading | undefined {
  const labelled = new RegExp(`(?:${READ})[^\\d]{0,20}?(${DATE_SHAPE})|(${DATE_SHAPE}) ?(?:取得|参照|閲覧|確認)`, "i");
  const [label, anyDate] = [new RegExp(READ, "i"), new RegExp(`(${DATE_SHAPE})`, "i")];
  const words = prose.map((line) => line.replace(/https?:\/\/[^\s)>|]+/gi, "<link>"));
  const dateIn = (text: string, shape = labelled) => {
    const [, after, before] = shape.exec(text.replace(/\s+/g, " ")) ?? [];
    const written = after ?? before;
    return written === undefined ? undefined : readDate(written);
  };
  const forAll = words
    .filter((line, at) => !hasLink(at + 1) && /\b(links|sources|references|URLs|citations)\b/i.test(line))
    .map((line) => dateIn(line))
    .find(Boolean);

  const near = ({ first, line, item }: Place) => {
    const text = words.slice(first - 1, line);
    // What follows a link is about it, up to the next link.
    for (let next = line + 1; next <= Math.min(item.last, line + MAX_LINES_BELOW); next++) {
      const following = words[next - 1] ?? "";
      text.push(hasLink(next) ? following.replace(/[[<].*/, "") : following);
      if (hasLink(next)) break;
    }
    const column = item.header ? cells(words[item.header - 1]).findIndex((cell) => label.test(cell)) : -1;
    return dateIn(text.join(" ")) ?? dateIn(cells(words[line - 1])[column] ?? "", anyDate) ?? forAll;
  };
  const byLine = new Map<number, DateReading | undefined>();
  return (place) => {
    if (!byLine.has(place.line)) byLine.set(place.line, near(place));
    return byLine.get(place.line);
  };
}

function cells(row = ""): string[] {
  return row.replace(/^[\s>]*\|/, "").split(/(?<!\\)\|/);
}
