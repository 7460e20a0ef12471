import type { Language } from "../../language";
import { claimsOf } from "./assertions";
import { skipOf } from "./marks";
import { discovery, locate } from "./paths";
import { shapes } from "./shapes";
import { directives, escapes } from "./suppressions";
import { siteOf } from "./tests";

export const python: Language = {
  ids: ["python"],
  grammars: () => ["python"],
  shapes,
  prefixes: ["decorator"],
  testHint: /TestCase\):|@pytest\.mark\./,
  discovery,
  locate,
  siteOf,
  skipOf,
  claimsOf,
  suppressionHint:
    /noqa|nosec|nosonar|nosemgrep|noinspection|ignore|pragma|\bAny\b|no_type_check|(?:pylint|pyright|mypy|pytype|ruff)\s?:|pyre-/i,
  directives,
  escapes,
};
