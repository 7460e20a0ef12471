export interface Starter {
  /** The language's name in a sentence. */
  title: string;
  /** Names at a project's root that show the language. */
  signs: RegExp;
  registry: string;
}
