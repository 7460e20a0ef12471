import { quoteAll } from "../../settings/rules";
import type { Dial } from "./dial";

/** A dial that was set, changed or taken away, with the level in force on each side. */
export interface Turn {
  old: Dial | undefined;
  now: Dial | undefined;
  /** Whichever of the two is written, the new one first. */
  dial: Dial;
  from: number;
  to: number;
}

interface Side {
  own: readonly Dial[];
  /** Nearest first. */
  inherited: readonly Dial[];
}

function nameOf({ setting, item }: Dial): string {
  return item === undefined ? setting : `${setting} ${item}`;
}

function keyOf(dial: Dial): string {
  return JSON.stringify([nameOf(dial), dial.scope, Number.isNaN(dial.level) || dial.admits ? dial.shown : dial.level]);
}

function missingFrom(others: readonly Dial[], dials: readonly Dial[]): Dial[] {
  const known = new Set(others.map(keyOf));
  return dials.filter((dial) => !known.has(keyOf(dial)) && known.add(keyOf(dial)));
}

/** What differs between two versions of a file, in either direction. */
export function turnsBetween(before: Side, after: Side): Turn[] {
  const gone = missingFrom(after.own, before.own);
  const fresh = missingFrom(before.own, after.own);
  const take = (test: (old: Dial) => boolean): Dial | undefined => {
    const index = gone.findIndex(test);
    return index < 0 ? undefined : gone.splice(index, 1)[0];
  };
  const inPlace = fresh.map((now) => take((old) => nameOf(old) === nameOf(now) && old.scope === now.scope));
  const set = fresh.map((now, index): Turn => {
    const old = inPlace[index] ?? take((other) => nameOf(other) === nameOf(now));
    const from = old?.level ?? fallback(now, now.scope === undefined ? [] : before.own, before.inherited);
    return { old, now, dial: now, from, to: now.level };
  });
  const unset = gone.map(
    (old): Turn => ({ old, now: undefined, dial: old, from: old.level, to: fallback(old, after.own, after.inherited) }),
  );
  return [...set, ...unset];
}

/** The level that holds where this dial is not written. */
function fallback(dial: Dial, own: readonly Dial[], inherited: readonly Dial[]): number {
  const applies = (other: Dial): boolean =>
    nameOf(other) === nameOf(dial) && (other.scope === undefined || other.scope === dial.scope);
  return (own.findLast(applies) ?? inherited.find(applies))?.level ?? dial.unset;
}

/** Also when an exemption loses its condition, or a demand gains one. */
export function loosens({ old, now, from, to }: Turn): boolean {
  if (from !== to || !old || !now) return to < from;
  if (to > now.unset) return old.scope === undefined && now.scope !== undefined;
  return to < now.unset && (now.admits !== undefined || (old.scope !== undefined && now.scope === undefined));
}

/** Whether a turn in another file is the other half of a move. */
export function offsets(loss: Turn, other: Turn): boolean {
  if ((other.dial.rule ?? nameOf(other.dial)) !== (loss.dial.rule ?? nameOf(loss.dial))) return false;
  if (!loss.now) return !other.old && other.to >= loss.from;
  return !loss.old && !other.now && other.from <= loss.to;
}

export function describe({ old, now, dial }: Turn, values: readonly string[]): string {
  const [name, value] = [quoteAll([dial.setting]), quoteAll(values)];
  const scope = dial.scope && quoteAll([dial.scope]);
  if (old && now && old.shown === now.shown) {
    return `${name} of ${value} ${scope ? `now holds for ${scope}` : "no longer has a condition"}`;
  }
  const where = scope ? ` for ${scope}` : "";
  if (dial.item !== undefined) return `${name} ${now ? "gained" : "lost"} ${value}${where}`;
  if (!now) return `${name} of ${value} is gone${where}`;
  return old ? `${name} went from ${quoteAll([old.shown])} to ${value}${where}` : `${name} is now ${value}${where}`;
}
