import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { messageOf, ProofmarkError } from "./error";
import { shorten } from "./quoting";

const MAX_YAML_LENGTH = 1024 * 1024;
const MAX_ALIASES = 1000;

/** What pasting from a web page or a chat leaves behind. The parser's own message would not name it. */
const STRAY_MARKS = [
  { pattern: /^```/m, cause: "it holds a Markdown code fence", help: "Remove the lines of backticks." },
  {
    pattern: /^ *(?:- *)?(?:[\w-]+:)?\u00a0/m,
    cause: "a no-break space stands where YAML needs an ordinary one",
    help: "Replace the no-break spaces (U+00A0) with spaces.",
  },
];

export interface YamlDocument {
  /** Null for an empty file. */
  value: unknown;
  /** The line of the key or item at `path`, or of its nearest ancestor that exists. */
  lineOf(path: readonly PropertyKey[]): number;
}

/** Throws `code`, naming `file` and the line, when the text is not one YAML document within the limits. */
export function parseYaml(text: string, file: string, code: string): YamlDocument {
  const refuse = (place: string, cause: string, help = "Correct the YAML, then run the command again."): never => {
    throw new ProofmarkError(code, `Cannot parse ${place}: ${shorten(cause, 200)}`, { help });
  };
  if (text.length > MAX_YAML_LENGTH) refuse(file, "it is larger than 1 MiB", "Split the file, or shorten it.");

  const stray = STRAY_MARKS.find(({ pattern }) => pattern.test(text));
  if (stray) refuse(`${file}:${text.slice(0, text.search(stray.pattern)).split("\n").length}`, stray.cause, stray.help);

  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  let document: ReturnType<typeof parseDocument>;
  let value: unknown;
  try {
    document = parseDocument(text.replace(/\r(?!\n)/g, "\n"), {
      lineCounter,
      merge: true,
      prettyErrors: false,
      logLevel: "error",
    });
    if (document.errors.length === 0) value = document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    return refuse(file, error instanceof RangeError ? "it is nested too deeply" : messageOf(error));
  }
  const [error] = document.errors;
  if (error) refuse(`${file}:${lineAt(error.pos[0])}`, error.message);

  return { value, lineOf: (path) => lineAt(offsetOf(document.contents, path)) };
}

function offsetOf(root: unknown, path: readonly PropertyKey[]): number {
  let offset = 0;
  let node = root;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
      : undefined;
    const item = isSeq(node) && typeof step === "number" ? node.items[step] : undefined;
    const start = pair?.key ?? item;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : item;
  }
  return offset;
}
