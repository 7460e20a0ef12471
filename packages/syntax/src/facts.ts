import type { LineRange, SourceComment } from "@proofmark/core";

/** What is in one file, in the same shape for every language. Plain data: it does not depend on the file's path. */
export interface FileFacts {
  comments: SourceComment[];
  /** Tests, the suites around them, and the functions beside them. A parent comes before its children. */
  units: Unit[];
  suppressions: Suppression[];
  /** Modules as the file spells them. */
  imports: string[];
  modules: Module[];
  /** Lines that did not parse. Facts about them may be missing. */
  errors: ParseError[];
}

export interface ParseError extends LineRange {
  reason: string;
}

/** A piece of code to point at. */
export interface Spot {
  line: number;
  /** As written, up to a bounded length. */
  text: string;
}

/** Another file, which is built only because this one declares it. */
export interface Module extends Spot {
  /** Undefined where it cannot be told which files are meant, as with a macro. */
  name: string | undefined;
  /** Set where the declaration names the file. */
  path: string | undefined;
  /** It is declared for test builds alone. */
  forTests: boolean;
  /** The test builds that go without it. */
  leftOut: Condition;
}

/** A `helper` is any named function that is not a test; a `file` holds what is outside everything else. */
export type UnitKind = "file" | "suite" | "test" | "hook" | "helper";

export interface Unit extends LineRange {
  kind: UnitKind;
  name: string;
  /** Index of the enclosing unit. */
  parent: number | undefined;
  /** Why the runner would never register it. */
  uncollected: string | undefined;
  /** Why only a project's own settings, or another file, would make the runner register it. */
  unconventional: string | undefined;
  /** Its own; those of its parents apply too. */
  skips: Skip[];
  focus: Spot | undefined;
  assertions: Assertion[];
  /** Calls that are not known to be assertions. Some lead to helpers that assert or skip. */
  calls: Call[];
  /** Cases of a table or parameter list that is written out. */
  rows: Row[];
  /** Equal for bodies that differ only in layout and comments. */
  digest: string;
  /** The same, with the assertions left out: what the test does before it checks. */
  setupDigest: string;
  /** Distinct names and literals in the body. A string literal keeps its double quotes. */
  words: string[];
}

/** Holds when all the terms of any one alternative hold. `[[]]` is always, and `[]` is never. */
export type Condition = string[][];

export interface Skip extends Spot {
  effect: "skip" | "expected-failure" | "todo";
  when: Condition;
}

export interface Row extends Spot {
  endLine: number;
  key: string;
  /** Its literals. */
  values: string[];
}

/** Why an assertion cannot fail its test. */
export type Inertness = "tautology" | "unreachable" | "swallowed" | "incomplete" | "unawaited" | "redefined";

/** Whether running the test gets to a piece of code, and notices when it fails. */
export interface Reach {
  inert: Inertness | undefined;
  /** Conditions that must hold for it to run. */
  guards: string[];
}

export interface Call extends Spot, Reach {
  name: string;
  /** Called on nothing, or on the test itself, so it may be a helper from this file. */
  bare: boolean;
  /** The arguments, without layout. */
  arguments: string;
  values: string[];
}

export type Relation =
  | "equal"
  | "approx"
  /** Contains, matches, starts with, has these properties. */
  | "partial"
  | "one-of"
  | "<"
  | "<="
  | ">"
  | ">="
  | "type"
  | "truthy"
  | "throws"
  | "no-error"
  /** A bare `fail()`: control must not get here. */
  | "unreached"
  /** A matcher whose meaning is not known. */
  | "other";

export interface Assertion extends Spot, Reach {
  relation: Relation;
  negated: boolean;
  /** What is examined, without layout. */
  subject: string;
  /** The same, with the local variable that it starts from replaced by that variable's value. */
  origin: string;
  /** Set when only one aspect of the subject is compared. */
  facet: "length" | "calls" | "call-count" | undefined;
  /** What it is compared with, without layout and with local constants filled in. */
  expected: string;
  /** The literals in `expected`; for `throws`, the error types too. */
  values: string[];
  /** Placeholders in `expected` that accept anything of a kind. */
  wildcards: number;
  /** The largest difference that passes. */
  tolerance: number | undefined;
  /** Set where a library has both a strict and a coercing form of the same check. */
  exactness: "strict" | "loose" | undefined;
  /** What is looked for must stand at the start, or at the end. */
  anchored: boolean;
  snapshot: boolean;
}

export type SuppressionKind = "lint-suppression" | "type-escape" | "coverage-ignored";

/** Narrowest first. */
export const SUPPRESSION_SCOPES = ["line", "region", "file"] as const;

export interface Suppression extends Spot {
  kind: SuppressionKind;
  /** Spellings with the same effect share a family: `@ts-ignore` and `@ts-expect-error`, say. */
  family: string;
  /** Empty when it silences everything. */
  rules: string[];
  scope: (typeof SUPPRESSION_SCOPES)[number];
  /** It comes with a reason, or is as mild as its kind gets. */
  mild: boolean;
  /** The words of the code that it applies to. */
  anchor: string;
  /** The innermost named function, type or test around it. */
  container: string;
}

/** What a file declares, for telling which code a change touched. */
export interface Outline {
  /** Equal for files that differ only in layout and comments. */
  digest: string;
  /** The same for code outside every declaration and import. */
  looseDigest: string;
  declarations: Declaration[];
  imports: string[];
  words: string[];
}

export interface Declaration extends LineRange {
  kind: "function" | "type" | "value";
  name: string;
  /** Names of the declarations around it, outermost first. */
  owners: string[];
  digest: string;
  words: string[];
  /** The names that it calls. */
  calls: string[];
  /** Cyclomatic. 0 for anything but a function. */
  complexity: number;
}
