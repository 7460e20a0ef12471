import type { Condition } from "@proofmark/syntax";

const BOUND = /^(!?)(.*?) ?([<>]=?) ?[("[ ]*(\d+(?:[ ., ]+\d+)*)[)"\] ]*$/;
const EXACT_TEST = /^(.*?)(?: == | \. (?:equals|eql\??) \()/i;
const BROAD_TEST =
  /^(.*?)(?: in | matches | \. (?:matches|match\??|starts?_?with\??|has_?prefix|contains|includes?\??) \()/i;

/** Conditions that are new in place of as many that went were reworded, unless one is seen to hold more often. */
export function isWider(now: Condition, old: Condition): boolean {
  const fresh = now.filter((terms) => !isCovered([terms], old));
  const dropped = old.filter((terms) => !now.some((others) => terms.every((term) => others.includes(term))));
  const isLooser = (terms: string[]): boolean =>
    dropped.some((others) =>
      terms.every((term) =>
        others.some((other) => other === term || other === opposite(term) || holdsMore(term, other)),
      ),
    );
  return fresh.length > dropped.length || fresh.some(isLooser);
}

/** Whether `outer` holds whenever `inner` does. */
export function isCovered(inner: Condition, outer: Condition): boolean {
  return inner.every((terms) => outer.some((others) => others.every((term) => terms.includes(term))));
}

export function opposite(term: string): string {
  return term.startsWith("!") ? term.slice(1) : `!${term}`;
}

/** A bound on a version that moved outwards, or one value that became a family of them. */
function holdsMore(term: string, old: string): boolean {
  const [now, was] = [BOUND.exec(term), BOUND.exec(old)];
  if (!now || !was) {
    const subject = EXACT_TEST.exec(old)?.[1];
    return subject !== undefined && !old.startsWith("!") && subject === BROAD_TEST.exec(term)?.[1];
  }
  const [, not = "", subject, operator = "", version = ""] = now;
  if (not !== was[1] || subject !== was[2] || operator !== was[3]) return false;
  const rose = version.localeCompare(was[4] ?? "", "en", { numeric: true });
  return rose !== 0 && rose > 0 === (operator.startsWith("<") === (not === ""));
}
