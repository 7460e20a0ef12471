import { readFile } from "node:fs/promises";
import { messageOf, ProofmarkError } from "@proofmark/core";
import type { Parser, Tree } from "web-tree-sitter";
import { copyTree } from "./copy-tree";
import type { Language } from "./language";
import { SourceFile } from "./source-file";
import { ParserStack } from "./stack";

const MAX_SOURCE_LENGTH = 2 * 1024 * 1024;
/** Each becomes an object, and dense data such as a list of digits has one for every character. */
const MAX_NODES = 600_000;
const MAX_PARSE_MS = 10_000;
const UNPARSED = "unparsed";
const TIERING_FLAGS = ["wasm-dynamic-tiering", "wasm-tier-up"];

let wantsQuickStart = false;
let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const stack = new ParserStack();
const parsers = new Map<string, Promise<Parser>>();

/**
 * For a short-lived process, before anything is parsed. V8 otherwise optimises the grammars in the background, and
 * the process cannot exit until it is done: up to five seconds.
 */
export function preferQuickStart(): void {
  wantsQuickStart = true;
}

/** V8 rejects code that was compiled under other flags, Node's own too. So they are off as late and as briefly as can be. */
function stopOptimising(): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  const set = (prefix: string) => TIERING_FLAGS.forEach((flag) => void setFlagsFromString(`--${prefix}${flag}`));
  set("no-");
  process.prependOnceListener("exit", () => set(""));
}

export async function parse(path: string, text: string, language: Language): Promise<SourceFile> {
  if (text.length > MAX_SOURCE_LENGTH) return unparsed(text, language, "the file is larger than 2 MiB");
  let best: SourceFile | undefined;
  for (const grammar of language.grammars(path)) {
    for (const attempt of attemptsAt(text, language)) {
      const parser = await parserFor(grammar);
      let file: SourceFile;
      try {
        file = parseWith(parser, attempt, text, language);
      } catch (error) {
        // It stopped halfway, in no state to be used again.
        parsers.set(grammar, freshParser(parser));
        return tooDeep(error, text, language);
      }
      // Another grammar, or a repair, would only spend as much again.
      if (file.root.type === UNPARSED) return best ?? file;
      if (file.errors.length === 0) return file;
      if (!best || linesInError(file) < linesInError(best)) best = file;
    }
  }
  return best ?? unparsed(text, language, "no grammar");
}

function* attemptsAt(text: string, language: Language): Generator<string> {
  const prepared = language.prepare?.(text) ?? text;
  yield prepared;
  const repaired = language.repair?.(prepared) ?? prepared;
  if (repaired !== prepared) yield repaired;
}

function parseWith(parser: Parser, attempt: string, text: string, language: Language): SourceFile {
  stack.rewind();
  const tree: Tree | null = parser.parse(attempt, null, { progressCallback: overtime() });
  if (!tree) {
    parser.reset();
    return unparsed(text, language, "parsing took more than 10 seconds");
  }
  try {
    if (tree.rootNode.descendantCount > MAX_NODES) return unparsed(text, language, "it has over 600,000 syntax nodes");
    return copyTree(tree, text, language);
  } finally {
    tree.delete();
  }
}

/** In processor time, so that a busy machine gives the same verdict. The clock is asked first, being cheaper. */
function overtime(): () => boolean {
  const [deadline, start] = [Date.now() + MAX_PARSE_MS, process.cpuUsage()];
  return () => Date.now() > deadline && process.cpuUsage(start).user > MAX_PARSE_MS * 1000;
}

/** Stands in for a file that overflowed the stack. Any other error is thrown on. */
export function tooDeep(error: unknown, text: string, language: Language): SourceFile {
  if (!(error instanceof RangeError)) throw error;
  return unparsed(text, language, "it is nested too deeply");
}

async function freshParser({ language }: Parser): Promise<Parser> {
  const treeSitter = await import("web-tree-sitter");
  return new treeSitter.Parser().setLanguage(language);
}

function unparsed(text: string, language: Language, reason: string): SourceFile {
  const file = new SourceFile(text, language, UNPARSED);
  file.errors.push({ line: 1, endLine: file.root.endLine, reason });
  return file;
}

function linesInError(file: SourceFile): number {
  return file.errors.reduce((sum, { line, endLine }) => sum + endLine - line + 1, 0);
}

function parserFor(grammar: string): Promise<Parser> {
  let parser = parsers.get(grammar);
  if (!parser) {
    // One at a time: the runtime links each grammar into shared memory.
    parser = Promise.allSettled(parsers.values()).then(() => loadParser(grammar));
    parsers.set(grammar, parser);
  }
  return parser;
}

async function loadParser(grammar: string): Promise<Parser> {
  runtime ??= import("web-tree-sitter").then(async (module) => {
    if (wantsQuickStart) stopOptimising();
    await module.Parser.init(stack.optionsFor(await readWasm("web-tree-sitter.wasm")));
    return module;
  });
  const treeSitter = await runtime;
  const language = await treeSitter.Language.load(await readWasm(`tree-sitter-${grammar}.wasm`));
  return new treeSitter.Parser().setLanguage(language);
}

async function readWasm(name: string): Promise<Buffer> {
  try {
    return await readFile(new URL(`../grammars/${name}`, import.meta.url));
  } catch (cause) {
    throw new ProofmarkError("GRAMMAR_MISSING", `Cannot load ${name}: ${messageOf(cause)}`, {
      help: "Reinstall Proofmark. If you bundle it, copy the `grammars` folder next to the bundle's folder.",
      cause,
    });
  }
}
