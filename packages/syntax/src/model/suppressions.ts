import type { Suppression } from "../facts";
import type { Escape } from "../language";
import { stringOf } from "../shape";
import type { SourceFile } from "../source-file";
import type { SyntaxNode } from "../tree";
import { lineOfCode, sharesLine } from "./comments";

const MAX_DIRECTIVE_LENGTH = 6000;
const ANCHOR_REACH = 200;

export function readSuppressions(file: SourceFile): Suppression[] {
  const open = new Set<RegExp>();
  const found = file.comments.flatMap((comment) =>
    directivesIn(comment, open).map((directive) => describe(directive, comment, lineOfCode(comment))),
  );
  const { escapes } = file.language;
  if (escapes) {
    file.root.each((node) => {
      const inCode = node.named ? escapes[node.type]?.(node) : undefined;
      if (inCode) found.push(describe(inCode, node, (inCode.target ?? node).line));
    });
  }
  return found.sort((a, b) => a.line - b.line);
}

/** `open` holds the toggling directives that are in force. */
function directivesIn(comment: SyntaxNode, open: Set<RegExp>): Escape[] {
  const text = comment.text
    .slice(0, MAX_DIRECTIVE_LENGTH)
    .replace(/^(\/[/*]+!?|#+|<!--)/, "")
    .replace(/(\*\/|-->)$/, "")
    .trim();
  return comment.file.language.directives.flatMap(({ pattern, scopeAlone, toggles, ...directive }) => {
    const matches = pattern.global
      ? [...text.matchAll(pattern)]
      : [pattern.exec(text)].filter((match) => match !== null);
    if (matches.length === 0 || (toggles && open.delete(pattern))) return [];
    if (toggles) open.add(pattern);
    if (scopeAlone && !sharesLine(comment)) directive.scope = scopeAlone;
    return matches.map(({ groups }) => {
      const rules = groups?.rules?.split(/[\s,]+/).filter((rule) => /\w/.test(rule)) ?? [];
      const explained = /\w/.test(groups?.reason ?? "");
      return { ...directive, rules, mild: directive.mild ?? (explained && directive.scope !== "file") };
    });
  });
}

function describe(found: Escape, node: SyntaxNode, codeLine: number): Suppression {
  const { kind, family, rules = [], scope = "line", mild = false } = found;
  return {
    ...node.spot,
    kind,
    family,
    rules,
    scope,
    mild,
    anchor: anchorOf(node, codeLine),
    container: containerOf(node),
  };
}

/** Words only, so that a formatter's quotes and semicolons make no difference. */
function anchorOf(node: SyntaxNode, line: number): string {
  const { text } = node.file;
  const span = node.file.lineSpan(line);
  const from = line === node.line ? Math.max(span.start, node.start - ANCHOR_REACH) : span.start;
  const trails = line === node.line && node.type.endsWith("comment") && node.end >= span.end;
  const code = text.slice(from, trails ? node.start : Math.min(span.end, from + 2 * ANCHOR_REACH));
  return code.match(/[\p{L}\p{N}_$]+/gu)?.join(" ") ?? "";
}

function containerOf(node: SyntaxNode): string {
  for (let outer = node.parent; outer; outer = outer.parent) {
    const { shape } = outer;
    if ((shape?.is === "function" || shape?.is === "type") && shape.name) return shape.name;
    if (shape?.is === "binding" && shape.value?.shape?.is === "function") return shape.name;
    const title = shape?.is === "call" && shape.args.length > 1 ? stringOf(shape.args[0]) : undefined;
    if (title !== undefined && shape?.is === "call" && shape.args.at(-1)?.shape?.is === "function") return title;
  }
  return "";
}
