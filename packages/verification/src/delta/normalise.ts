import type { ObservedTest } from "@proofmark/checks";
import { escapeRegExp } from "@proofmark/core";

/** Where a run took place. */
export interface Paths {
  root: string;
  /** The folders in which tests make their own temporary files. */
  temporary: readonly string[];
}

/** Lines that say where code is, and not what it did. */
const FRAME = new RegExp(
  [
    // V8, the JVM and .NET.
    String.raw`^at .*(([a-z>]:\d+(:\d+)?|:line \d+)\)?|\((<anonymous>|native|index \d+|Native Method|Unknown Source)\))( ?[{,\]]+)?$`,
    String.raw`^at [\w$.<>/+\x60]+\(.*\)$`,
    String.raw`^\.\.\. \d+ (more|lines? matching cause stack trace|common frames omitted)`,
    // Vitest.
    String.raw`^❯ .*:\d+:\d+$`,
    // Go, Ruby and PHP.
    String.raw`^(goroutine \d+ \[|created by \S+)`,
    String.raw`^(#\d* |from )?\S+\.(go|rb|php)[:(]\d+(\): .*|:in .*| \+0x[\da-f]+)?$`,
  ].join("|"),
);
/** Python quotes the source below a frame, and Go names the function above one. */
const PYTHON_FRAME = /^( *)File ".*", line \d+.*(\n\1 +.*)*/gm;
const GO_CALL = /^\S{1,300}\(.{0,300}\)\n(?=\t\S+\.go:\d+)/gm;
const PYTEST_ERROR = /^E(?: {3}.*| *)$/gm;
/** node:test wraps the error, in a form that depends on how deep the stack was. */
const NODE_CAUSE = /^ {2}failureType: '\w+',\n {2}cause: /m;
/** In a failure: the source that Jest and Vitest quote, and brackets that a frame left behind. */
const SCENERY = /^(>? ?\d+ ?\|( |$)|\| +\^+$|[{}[\],]+$)/;
/** An empty line, or one of pytest's headings for captured output. */
const FILLER = /^(-+ Captured \w+ -+)?$/;
/** Vitest takes the escape character out of a colour, and leaves the rest. */
const BROKEN_COLOUR = /\[\d{1,3}(;\d{1,3}){0,4}m(?!\])/g;
/** A longer line is data, and not a frame. */
const LONGEST_FRAME = 1000;

const NOISE: readonly (readonly [RegExp, string])[] = [
  [/(\.(?:[cm]?[jt]sx?|vue|py|rb|php|go|rs|java|kt|scala|cs|swift|c|cpp|h)):\d+(?::\d+)?\b/g, "$1"],
  // One in quotes is a value that the code computed.
  [/(?<![\w.'"])(?:\d{1,3}m)?\d{1,12}(?:\.\d{1,20})? ?(?:[nuµm]?s|secs?|(?:milli)?seconds?)\b(?!['"])/g, "<time>"],
  [/^(\[?)(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?(?=\]| )/, "$1<time>"],
  [
    /(?<= at )0x[\da-f]{6,16}|(?<=\.\.\.)(?:0?x)?[\da-f]{6,16}(?=>)|\b0xc0[\da-f]{8}\b|(?<=\w@)[\da-f]{6,8}\b/gi,
    "<address>",
  ],
  [/\(node:\d+\)/g, "(node)"],
];

export function withoutPaths(text: string, { root, temporary }: Paths): string {
  const local = [root, encodeURI(root)].reduce(
    (rest, folder) => rest.replaceAll(`file://${folder}`, folder).replaceAll(`${folder}/`, "").replaceAll(folder, "."),
    text,
  );
  return temporary.reduce((rest, folder) => {
    const escaped = escapeRegExp(folder);
    return rest.replace(new RegExp(`(?<![\\w.-])${escaped}[\\\\/][\\w.-]+([\\\\/]pytest-\\d+)?`, "g"), "<temp>");
  }, local);
}

/** The lines of a text, without what changes from run to run or with the layout of the code. */
export function steadyLines(text: string, paths: Paths): string[] {
  return withoutPaths(text.replaceAll("\r\n", "\n").replace(BROKEN_COLOUR, ""), paths)
    .replace(PYTHON_FRAME, "")
    .replace(GO_CALL, "")
    .split("\n")
    .map((line) => line.trimEnd())
    .filter((line) => line.length > LONGEST_FRAME || !(FRAME.test(line.trimStart()) || FILLER.test(line)))
    .map((line) => NOISE.reduce((rest, [noise, stand]) => rest.replace(noise, stand), line));
}

/** Each failure's message, then its body, which often holds the values that the message cut short. */
export function failureLines({ failures }: Pick<ObservedTest, "failures">, paths: Paths): string[] {
  return failures.flatMap(({ message, body }) => {
    // The rest of pytest's body is source code, the implementation's included.
    const errors = body.match(PYTEST_ERROR)?.map((line) => line.slice(1));
    const told = errors?.join("\n") ?? body.split(NODE_CAUSE).at(-1) ?? "";
    const headline = /^(failed)?$/i.test(message) ? [] : [steadyLines(message, paths).join(" ").replace(/\s+/g, " ")];
    const details = steadyLines(told, paths).filter((line) => !SCENERY.test(line.trimStart()));
    return [...headline, ...details].map((line) => line.trimStart());
  });
}
