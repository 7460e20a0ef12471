import type { CheckResult } from "@proofmark/checks";
import { counted, printable, shorten } from "@proofmark/core";
import type { Colors } from "./findings";

const OUTPUT_LINES = 25;
const LINE_LENGTH = 300;

/** The end of what each check that did not pass printed. Every line has a margin, so none can pose as ours or a forge's. */
export function outputs(checks: readonly CheckResult[], colors: Colors): string[] {
  return checks.flatMap(({ id, output }) => {
    if (!output) return [];
    const { lines, title } = endOf(output);
    const quoted = lines.map((line) => `${colors.dim("  |")} ${line}`);
    return [[colors.bold(printable(`${title} check "${id}":`)), ...quoted].join("\n")];
  });
}

/** The last lines of a check's output, fit for quoting, and the words that go before the check's name. */
export function endOf(output: string): { lines: string[]; title: string } {
  const all = output.split("\n").filter((line) => line.trim() !== "");
  return {
    lines: all.slice(-OUTPUT_LINES).map((line) => printable(shorten(line.replaceAll("\t", "  "), LINE_LENGTH))),
    title: all.length > OUTPUT_LINES ? `The last ${OUTPUT_LINES} lines of` : "Output of",
  };
}

/** Those that were not run for any other reason than their `paths` are listed as not checked. */
export function checkLines(checks: readonly CheckResult[]): string[] {
  const told = checks.filter(({ status, unaffected }) => status !== "not-run" || unaffected);
  return told.length === 0 ? [] : [printable(`Checks: ${told.map(describe).join(", ")}.`)];
}

function describe({ id, status, unaffected, cached, durationMs, tests, baseTests, newTests }: CheckResult): string {
  if (unaffected) return `${id} not affected`;
  const inherited =
    baseTests?.status === "measured" && baseTests.failing.filter(({ onBase }) => onBase === "failed").length;
  const facts = [
    cached ? "cached" : durationMs !== undefined && `${(durationMs / 1000).toFixed(1)} s`,
    tests && counted(tests.passed + tests.failed, "test"),
    tests?.skipped && `${tests.skipped} skipped`,
    baseTests?.status === "measured" && `${baseTests.ran} of the base's rerun`,
    inherited && `${inherited} of those failed on the base too`,
    newTests?.status === "measured" &&
      `${newTests.ran - newTests.passOnBase.length} of ${newTests.ran} new ones fail on the base`,
  ].filter(Boolean);
  return `${id} ${status}${facts.length > 0 ? ` (${facts.join("; ")})` : ""}`;
}
