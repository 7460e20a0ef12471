/** An outside program that measures a folder of files. */
export interface Analyzer<Measures> {
  program: string;
  /** It is started in the folder to measure, and must write its report into `out`. */
  arguments(out: string): string[];
  report: string;
  /** Throws when the report is not what it should be. */
  parse(report: string): Measures | Promise<Measures>;
  /** The measures of no files. */
  nothing: Measures;
}

export function repositoryPath(reported: string): string {
  return reported.replaceAll("\\", "/").replace(/^\.\//, "");
}
