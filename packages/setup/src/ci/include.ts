export const PIPELINE_FILE = ".gitlab-ci.yml";
export const INCLUDE_MARK = "# added by `proofmark init`";

const KEY = /^\ufeff?["']?include["']?\s*:/;
const BARE_KEY = /:\s*(#.*)?\s*$/;
const isContent = (line: string): boolean => !/^\s*(#|$)/.test(line);

export function includes(pipeline: string, job: string): boolean {
  return pipeline.split("\n").some((line) => line.replace(/(^|\s)#.*/, "").includes(job));
}

/** Only whole lines are added. Undefined where `include` is not a list with an item on each line. */
export function withInclude(pipeline: string, job: string): string | undefined {
  if (includes(pipeline, job)) return pipeline;
  const eol = pipeline.includes("\r\n") ? "\r\n" : "\n";
  const lines = pipeline.split(eol);
  const item = (indent: string) => `${indent}- local: ${job} ${INCLUDE_MARK}`;
  const key = lines.findIndex((line) => KEY.test(line));
  if (key === -1) {
    const isPlainMapping =
      !/^[\s{[]/.test(lines.find(isContent)?.replace(/^\ufeff/, "") ?? "") && !/^\.\.\./m.test(pipeline);
    const end = lines.at(-1) === "" ? lines.length - 1 : lines.length;
    return isPlainMapping ? lines.toSpliced(end, 0, `include: ${INCLUDE_MARK}`, item("  ")).join(eol) : undefined;
  }
  const indent = /^( *)-\s/.exec(lines.slice(key + 1).find(isContent) ?? "")?.[1];
  const isList = indent !== undefined && BARE_KEY.test(lines[key] ?? "");
  return isList ? lines.toSpliced(key + 1, 0, item(indent)).join(eol) : undefined;
}

/** The key stays if somebody has put items of their own under it. */
export function withoutInclude(pipeline: string): string {
  const eol = pipeline.includes("\r\n") ? "\r\n" : "\n";
  const lines = pipeline.split(eol).filter((line) => KEY.test(line) || !line.endsWith(INCLUDE_MARK));
  const key = lines.indexOf(`include: ${INCLUDE_MARK}`);
  if (key === -1) return lines.join(eol);
  const hasItems = /^[ -]/.test(lines.slice(key + 1).find(isContent) ?? "");
  return lines.toSpliced(key, 1, ...(hasItems ? ["include:"] : [])).join(eol);
}
