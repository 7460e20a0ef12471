/** A check that a project seems to have, as `proofmark.yml` spells it. */
export interface Found {
  id: string;
  command: string[];
  env?: Record<string, string>;
  junit?: string;
}

/** A file at the project's root: its text, or undefined. A folder gives an empty text. */
export type Look = (name: string) => string | undefined;

export const REPORT = ".proofmark/cache/junit.xml";
