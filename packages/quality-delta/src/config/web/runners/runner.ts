import type { Key } from "../../formats/document";
import type { Scope } from "../scope";

/** What a test runner's or a coverage tool's settings select. */
export interface Runner {
  path: string;
  /** One for each project. */
  tests: TestScope[];
  /** The files whose coverage counts. */
  measured?: Scope;
  /** Regular expressions on test names. */
  filters?: NameFilter[];
}

export interface TestScope extends Scope {
  /** It only names folders, whose own settings say the rest. */
  delegates?: boolean;
  /** The command line probably names the files, so what this includes is a guess. */
  guessed?: boolean;
}

export interface NameFilter {
  at: readonly Key[];
  value: unknown;
  /** Whether tests that match are the ones to run. */
  keeps: boolean;
}
