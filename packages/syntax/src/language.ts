import type { LanguageId } from "@proofmark/core";
import type { Condition, FileFacts, Inertness, Module, Skip, Suppression } from "./facts";
import type { Shape } from "./shape";
import type { SourceFile } from "./source-file";
import type { SyntaxNode } from "./tree";
import type { Meaning } from "./vocabulary";

/** Everything that is particular to one language. The rest of the package knows no grammar's node types. */
export interface Language {
  ids: readonly LanguageId[];
  /** Grammar files to try in turn, as in `tree-sitter-NAME.wasm`; the first that parses without errors is used. */
  grammars(path: string): readonly string[];
  /** Respells the text for the parser alone: facts still quote the file as it is. Every offset must stay as it is. */
  prepare?(text: string): string;
  /**
   * For a second try after a syntax error: the text with what the grammar does not know blanked out or respelt.
   * Every offset must stay as it is.
   */
  repair?(text: string): string;
  /** Corrects the tree in place where the grammar groups things otherwise than the language does. No shape is read yet. */
  regroup?(root: SyntaxNode): void;
  /** Node type to meaning. */
  shapes: Readonly<Record<string, (node: SyntaxNode) => Shape | undefined>>;
  /** Node types that belong to the declaration after them, such as attributes. */
  prefixes?: readonly string[];

  /** Set where only suppressions are read, so that a changed test file is listed as not measured. */
  suppressionsOnly?: true;
  /** Matches the text of any file that declares a test. Outside test files, no other is searched for them. */
  testHint: RegExp;
  /** Whether the usual runners find a file by this path, with their default settings. */
  discovery(path: string, facts: FileFacts, text: string): Discovery;
  /** The builds that pass over a file for its name alone. */
  leftOutByName?(path: string): Condition;
  /** For a language that builds a file only when another declares it. */
  modules?: { of(file: SourceFile): Module[]; locate(module: Module, declarer: string): string[] };
  /**
   * The paths that an import may name, most likely first. Undefined for a package, which may or may not be in this
   * repository. Leave it out where imports do not name files.
   */
  locate?(from: string, importer: string): string[] | undefined;
  /** The test, suite or set-up hook that this node declares. */
  siteOf(node: SyntaxNode, parent: Site | undefined): Site | undefined;
  /** Whether a node of a source file exists only for its tests, and so is no part of the code under test. */
  isTestOnly?(node: SyntaxNode): boolean;
  /** The skip that this statement or call performs when it runs. */
  skipOf(node: SyntaxNode): SkipMark | undefined;
  /** What this node asserts. */
  claimsOf(node: SyntaxNode): Claim[] | undefined;

  /** Matches any line that holds a suppression or a part of one. An edit with no such line needs no parse. */
  suppressionHint: RegExp;
  /** Suppressions that are written as comments. */
  directives: readonly Directive[];
  /** Suppressions that are written as code, by node type. */
  escapes?: Readonly<Record<string, (node: SyntaxNode) => Escape | undefined>>;
}

export type Discovery = "found" | "depends-on-config" | "not-found";

export interface Site {
  kind: "test" | "suite" | "hook";
  name: string;
  /** What runs. Missing for a test that is only announced. */
  body: SyntaxNode | undefined;
  skips?: SkipMark[];
  focus?: SyntaxNode | undefined;
  /** Cases that it is run with. */
  rows?: SyntaxNode[] | undefined;
  /** What its declaration asserts, as with an expected exception in an annotation. */
  claims?: (Claim & { node: SyntaxNode })[];
  /** Why the runner would pass over it: a clause such as "it is private". */
  uncollected?: string | undefined;
  /** A like clause, where default settings would pass over it, but a project's own or another file may pick it up. */
  unconventional?: string | undefined;
}

export interface SkipMark {
  node: SyntaxNode;
  effect: Skip["effect"];
  /** Missing means always. Text stands for a condition that is not an expression, such as a platform's name. */
  when?: SyntaxNode | string | Condition | undefined;
  /** It skips when the condition does not hold, as an assumption does. */
  unless?: boolean;
}

/** An assertion as its library spells it; the shared model works out how much it demands. */
export interface Claim {
  meaning: Meaning;
  negated?: boolean | undefined;
  subject?: SyntaxNode | undefined;
  /** Without any failure message. */
  expected?: (SyntaxNode | undefined)[] | undefined;
  /** For the meaning `other`: tells this matcher from others. */
  matcher?: string | undefined;
  tolerance?: number | undefined;
  exactness?: "strict" | "loose" | undefined;
  inert?: Inertness | undefined;
}

export interface Escape extends Pick<Suppression, "kind" | "family"> {
  rules?: string[];
  /** Default: `line`. */
  scope?: Suppression["scope"];
  mild?: boolean;
  /** The code that it applies to, where that may be on another line, as with an annotation. */
  target?: SyntaxNode | undefined;
}

export interface Directive extends Omit<Escape, "rules" | "target"> {
  /**
   * Matched against a comment's text without its delimiters. The group `rules` lists rule names, separated by commas
   * or spaces, and the group `reason` is the author's explanation. With the `g` flag, every match counts.
   */
  pattern: RegExp;
  /** Its scope when no code shares its line. */
  scopeAlone?: Suppression["scope"];
  /** The same comment opens and closes a region, so every second one is no suppression. */
  toggles?: boolean;
}
