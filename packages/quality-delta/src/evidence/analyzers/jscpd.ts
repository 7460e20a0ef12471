import * as z from "zod";
import type { JscpdMeasures } from "../schema";
import { type Analyzer, repositoryPath } from "./analyzer";

const stretch = z
  .object({ name: z.string(), start: z.int(), end: z.int() })
  .transform(({ name, start, end }) => ({ path: repositoryPath(name), line: start, endLine: end }));

const reportSchema = z.object({
  duplicates: z.array(z.object({ lines: z.int(), firstFile: stretch, secondFile: stretch })),
  statistics: z.object({ total: z.object({ duplicatedLines: z.int() }) }),
});

export const jscpd: Analyzer<JscpdMeasures> = {
  program: "jscpd",
  arguments: (out) => ["--silent", "--reporters", "json", "--output", out, "."],
  report: "jscpd-report.json",
  parse(report) {
    const { duplicates, statistics } = reportSchema.parse(JSON.parse(report));
    return {
      duplicatedLines: statistics.total.duplicatedLines,
      clones: duplicates.map(({ lines, firstFile, secondFile }) => ({ lines, first: firstFile, second: secondFile })),
    };
  },
  nothing: { duplicatedLines: 0, clones: [] },
};
