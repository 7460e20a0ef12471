import { groupBy } from "@proofmark/core";
import { perObject } from "../memo";
import type { Version } from "../versions";
import type { TestDelta } from "./delta";
import type { Entry } from "./entries";

/** The language's and the test frameworks' own, none of which declares a test. */
const DECLARES_NO_TEST =
  /^@(Override|Deprecated|Suppress\w*|Throws|Jvm\w+|Disabled\w*|Enabled\w*|Ignore|Tags?|Category|DisplayName|Order|Timeout|ExtendWith|\w+Source|DataProvider|(Before|After)\w*|VisibleForTesting)$/;
const COMMENT = /\/\/.*|\/\*.*?\*\//g;

/**
 * JUnit lets a project compose an annotation of its own from `@Test`, in any file or library. So a method that
 * traded `@Test` for an unknown one may still run.
 */
export function reannotations({ added }: TestDelta): (lost: Entry) => boolean {
  const methods = added.filter(
    ({ unit, version }) => unit.kind === "helper" && /^(java|kotlin)$/.test(version.language),
  );
  const byName = groupBy(methods, ({ unit }) => unit.name);
  return (lost) =>
    (byName.get(lost.unit.name) ?? [])
      .filter(({ version }) => version.file === lost.version.file)
      .flatMap(annotationsOf)
      .some((name) => !DECLARES_NO_TEST.test(name) && !annotationsOf(lost).includes(name));
}

function annotationsOf({ unit, version }: Entry): string[] {
  const lines = linesOf(version).slice(unit.line - 1, unit.endLine);
  const [head = ""] = lines.join("\n").replace(COMMENT, "").split(unit.name);
  return head.match(/@[A-Z]\w*/g) ?? [];
}

const linesOf = perObject(({ text }: Version) => text.split("\n"));
