import type { Draft, Span } from "./draft";

const MAX_NESTING = 32;

/**
 * The grammar knows `#if` only around whole statements. Where one cuts through a statement, its directives are blanked,
 * and so is each later branch that cannot simply follow the first.
 */
export function mendConditionals(draft: Draft): void {
  const open: Span[][] = [];
  for (const directive of draft.directives) {
    if (directive.name.startsWith("if")) open.push([directive]);
    else if (directive.name.startsWith("el")) open.at(-1)?.push(directive);
    else if (directive.name === "endif") {
      const opening = open.pop() ?? [];
      if (open.length < MAX_NESTING) mend(draft, [...opening, directive]);
    }
  }
}

function mend(draft: Draft, directives: readonly Span[]): void {
  const branches = directives.slice(1).map(({ start }, index) => ({ start: directives[index]?.end ?? 0, end: start }));
  if (directives.every((one) => isBetweenStatements(draft, one)) && branches.every((one) => isBalanced(draft, one))) {
    return;
  }
  for (const directive of directives) draft.blank(directive);
  for (const branch of branches.slice(1)) {
    const canFollow = isBalanced(draft, branch) && /[,;}]/.test(draft.before(branch.end));
    if (!canFollow || !/^[,;{}:]?$/.test(draft.before(directives[0]?.start ?? 0))) draft.blank(branch);
  }
}

function isBetweenStatements(draft: Draft, { start, end }: Span): boolean {
  const next = draft.next(end);
  const continues = /^(?:else\b|@?catch\b|case\b|default:|[,.?:&|)])/.test(draft.code.slice(next, next + 8));
  return !continues && /(?:^|[;{}:]|@end)$/.test(draft.before(start, "@end".length));
}

function isBalanced({ code }: Draft, { start, end }: Span): boolean {
  let depth = 0;
  for (const [bracket] of code.slice(start, end).matchAll(/[(){}]/g)) {
    depth += "({".includes(bracket) ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}
