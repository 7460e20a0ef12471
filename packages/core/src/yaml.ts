import { Composer, CST, type Document, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, Parser, visit } from "yaml";
import { messageOf, ProofmarkError } from "./error";
import { shorten } from "./quoting";

const MAX_YAML_LENGTH = 1024 * 1024;
const MAX_ALIASES = 1000;
const MAX_DEPTH = 100;
/** Each costs the parser about a kilobyte. */
const MAX_TOKENS = 400_000;
/** In values and characters, once every alias stands for what it names. */
const MAX_EXPANDED_SIZE = 4 * MAX_YAML_LENGTH;

const TOO_DEEP = `it is nested too deeply: over ${MAX_DEPTH} levels`;
const TOO_MANY_ALIASES = "its aliases expand to too much";
const SIMPLIFY = "Split the file, or simplify it.";

/** `offset` is undefined for a fault of the whole file. */
type Refuse = (offset: number | undefined, cause: string, help?: string) => never;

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
  const source = text.replace(/\r(?!\n)/g, "\n");
  const refuse: Refuse = (offset, cause, help = "Correct the YAML, then run the command again.") => {
    const place = offset === undefined ? file : `${file}:${source.slice(0, offset).split("\n").length}`;
    throw new ProofmarkError(code, `Cannot parse ${place}: ${shorten(cause, 200)}`, { help });
  };
  if (source.length > MAX_YAML_LENGTH) refuse(undefined, "it is larger than 1 MiB", "Split the file, or shorten it.");

  const stray = STRAY_MARKS.find(({ pattern }) => pattern.test(source));
  if (stray) refuse(source.search(stray.pattern), stray.cause, stray.help);

  const lines = new LineCounter();
  const document = onlyDocument(source, lines, refuse);
  checkNames(document, refuse);
  const value = expandedValue(document, refuse);
  return { value, lineOf: (path) => Math.max(1, lines.linePos(offsetOf(document.contents, path)).line) };
}

function onlyDocument(source: string, lines: LineCounter, refuse: Refuse): Document.Parsed {
  // The parser's own search for repeated keys takes quadratic time.
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: "error" });
  let first: Document.Parsed | undefined;
  for (const document of composer.compose(tokensWithinLimits(source, lines, refuse), true, source.length)) {
    const { errors, contents, range } = document;
    if (errors[0]) refuse(errors[0].pos[0], errors[0].message);
    if (first && !(isScalar(contents) && contents.source === ""))
      refuse(range[0], "a second document starts here", "Keep one document in the file, without `---` between parts.");
    first ??= document;
  }
  return first ?? refuse(undefined, "it holds no document");
}

/** Stops where a limit is passed, before the rest has cost any time or memory. */
function* tokensWithinLimits(source: string, lines: LineCounter, refuse: Refuse): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let [tokens, aliases, previous] = [0, 0, ""];
  for (const lexeme of new Lexer().lex(source)) {
    yield* parser.next(lexeme);
    // The stack also holds the document, and the value that is being read.
    if (parser.stack.length > MAX_DEPTH + 2) refuse(parser.offset, TOO_DEEP, SIMPLIFY);
    if (++tokens > MAX_TOKENS) refuse(undefined, `it has over ${MAX_TOKENS} keys, values and marks`, SIMPLIFY);
    if (lexeme.startsWith("*") && previous !== CST.SCALAR && ++aliases > MAX_ALIASES)
      refuse(parser.offset, `it has over ${MAX_ALIASES} aliases`, SIMPLIFY);
    previous = lexeme;
  }
  yield* parser.end();
}

function checkNames(document: Document, refuse: Refuse): void {
  const anchors = new Set<string | undefined>();
  visit(document, {
    Alias(_, { source, range }) {
      if (anchors.has(source)) return;
      const help = "Put a value that starts with `*`, such as a glob, in quotes.";
      refuse(range?.[0], `*${shorten(source, 60)} reads as an alias, and no anchor before it has that name`, help);
    },
    Value(_, node) {
      anchors.add(node.anchor);
      if (!isMap(node)) return;
      const seen = new Set<unknown>();
      for (const { value, range } of node.items.map(({ key }) => key).filter(isScalar)) {
        if (seen.has(value))
          refuse(range?.[0], `the key "${shorten(String(value), 60)}" is there twice, and keys must be unique`);
        seen.add(value);
      }
    },
  });
}

/** Aliases share what they name, so a small value can be endless to whoever walks or prints it. */
function expandedValue(document: Document, refuse: Refuse): unknown {
  let [value, size]: [unknown, number] = [null, 0];
  try {
    value = document.toJS({ maxAliasCount: MAX_ALIASES + 1 });
  } catch (error) {
    if (error instanceof ReferenceError) refuse(undefined, TOO_MANY_ALIASES, SIMPLIFY);
    refuse(undefined, error instanceof RangeError ? TOO_DEEP : messageOf(error));
  }
  const measure = (item: unknown, depth: number): void => {
    size += typeof item === "string" ? item.length + 1 : 1;
    if (size > MAX_EXPANDED_SIZE) refuse(undefined, TOO_MANY_ALIASES, SIMPLIFY);
    if (typeof item !== "object" || item === null) return;
    if (depth > MAX_DEPTH) refuse(undefined, TOO_DEEP, SIMPLIFY);
    for (const inner of Object.values(item)) measure(inner, depth + 1);
  };
  measure(value, 1);
  return value;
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
