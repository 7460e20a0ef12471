/** What an assertion function or matcher says about its subject. */
export type Meaning =
  | "equal"
  | "snapshot"
  | "approx"
  /** The subject contains, matches, starts or ends with, or has the properties of what is expected. */
  | "contains"
  /** The subject is among what is expected. */
  | "one-of"
  | "<"
  | "<="
  | ">"
  | ">="
  | "type"
  /** The subject is a condition, or any value that counts as true. */
  | "truthy"
  | "true"
  | "false"
  | "null"
  | "length"
  | "empty"
  | "called"
  | "called-once"
  | "called-times"
  | "called-with"
  | "throws"
  | "no-error"
  /** Fails whenever it is reached. */
  | "fail"
  | "other";

interface Word {
  meaning: Meaning;
  negated: boolean;
}

export type Vocabulary = (name: string) => Word | undefined;

/** Builds a look-up from lists of names separated by white space. A key that starts with `!` is negated. */
export function vocabulary(lists: Partial<Record<Meaning | `!${Meaning}`, string>>): Vocabulary {
  const words = new Map<string, Word>();
  for (const [key, names] of Object.entries(lists)) {
    const word = { meaning: key.replace("!", "") as Meaning, negated: key.startsWith("!") };
    for (const name of nameSet(names)) words.set(name, word);
  }
  return (name) => words.get(name);
}

export function nameSet(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/));
}

const WITHOUT_EXPECTED = nameSet("truthy true false null empty called called-once no-error fail");

/** Whether a matcher's next argument is a value to compare with, and not a failure message. */
export function takesExpected(meaning: Meaning): boolean {
  return !WITHOUT_EXPECTED.has(meaning);
}
