import type { Language } from "../../language";
import { assertionClaims } from "./assertions";
import { mockClaims } from "./mocks";
import { pestClaims, pestSite } from "./pest";
import { discovery, phpunitSite, skipOf } from "./phpunit";
import { shapes } from "./shapes";
import { directives, escapes } from "./suppressions";

export const php: Language = {
  ids: ["php"],
  grammars: () => ["php"],
  // The grammar wants `readonly` after the visibility.
  repair: (text) => text.replace(/\breadonly(?= (?:public|protected|private) )/g, (word) => " ".repeat(word.length)),
  shapes,
  testHint: /\bextends\s{1,20}[\w\\]{0,200}TestCase\b|^(?:it|test|describe)\(\s{0,80}["']/m,
  discovery,
  siteOf: (node, parent) => phpunitSite(node, parent) ?? pestSite(node),
  skipOf,
  claimsOf: (node) =>
    node.shape?.is === "call" ? (pestClaims(node) ?? mockClaims(node) ?? assertionClaims(node)) : undefined,
  suppressionHint:
    /phpcs:|@codingStandards|SuppressWarnings|@noinspection|@phpstan-ignore|suppress|@mago-|odeCoverageIgnore|NOSONAR|nosemgrep/,
  directives,
  escapes,
};
