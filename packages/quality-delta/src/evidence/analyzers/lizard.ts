import path from "node:path";
import { compareText } from "@proofmark/core";
import { parse } from "csv-parse/sync";
import type { LizardMeasures } from "../schema";
import { type Analyzer, repositoryPath } from "./analyzer";

const REPORT = "lizard.csv";

export const lizard: Analyzer<LizardMeasures> = {
  program: "lizard",
  // Unless told to allow any number of warnings, it exits with 1 over a complex function.
  arguments: (out) => ["--csv", "-i", "-1", "-o", path.join(out, REPORT), "."],
  report: REPORT,
  parse(report) {
    const rows: string[][] = parse(report, { relax_quotes: true, relax_column_count: true, skip_empty_lines: true });
    const functions = rows
      .filter(([first]) => first !== "NLOC")
      .map((row) => {
        const [nloc, complexity, line] = [row[0], row[1], row.at(-2)].map(Number) as [number, number, number];
        if (![nloc, complexity, line].every(Number.isInteger)) throw new Error("a row has no counts");
        return { path: repositoryPath(row[6] ?? ""), name: row[7] ?? "", line, complexity, nloc };
      })
      .sort((a, b) => compareText(a.path, b.path) || a.line - b.line);
    return {
      nloc: functions.reduce((sum, { nloc }) => sum + nloc, 0),
      maxComplexity: functions.reduce((most, { complexity }) => Math.max(most, complexity), 0),
      functions,
    };
  },
  nothing: { nloc: 0, maxComplexity: 0, functions: [] },
};
