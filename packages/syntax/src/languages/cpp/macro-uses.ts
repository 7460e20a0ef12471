import type { Draft, Span } from "./draft";

// Without running the preprocessor, a macro is known only by its name and by what stands around it.

export interface Macro extends Span {
  name: string;
  /** The offset of the parenthesis before its arguments. */
  open: number | undefined;
}

/** What a macro stands for, where it is no plain value. A `decoration` can be left out, as in `API int run();`. */
type Role = "decoration" | "keyword" | "type" | "string" | "statement";

const MACRO =
  /(?<![\w.>@])(?:_{0,2}[A-Z][A-Z\d]*_[A-Z\d_]*|[A-Z]{3,}|(?:Test|_Pragma|__pragma|va_arg|container_of)(?=\())\b/g;
const CHECKS = /ASSERT|EXPECT|CHECK|REQUIRE|SKIP|IGNORE|FAIL|RUN_TEST/;
const DECLARATION =
  /^(?!(?:and|or|in)\b)(?:const\s+)?(?:~|\[\[|(?!const\b)[A-Za-z_]\w*(?:\s+[\w~]|\s*(?:::|<|[*&]+\s*\w))|operator\b)/;
const SPECIFIER = /_(?:CONSTEXPR\d*|CONSTEVAL|INLINE|API|EXPORT|EXPLICIT|NODISCARD|NORETURN|DEPRECATED)$/;
const REACH = 120;

export function* macrosIn(draft: Draft): Generator<Macro> {
  for (const { index: start, 0: name } of draft.code.matchAll(MACRO)) {
    const open = start + name.length + Number(draft.code[start + name.length] === " ");
    const close = draft.code[open] === "(" ? draft.closerOf(open) : undefined;
    yield close === undefined
      ? { name, start, end: start + name.length, open: undefined }
      : { name, start, end: close + 1, open };
  }
}

export function roleOf(draft: Draft, macro: Macro, followsMacro: boolean): Role | undefined {
  const { name, start, end, open } = macro;
  const next = draft.next(end);
  const [before, after] = [draft.before(start, REACH), draft.code.slice(next, next + REACH)];
  if (before.endsWith('"') ? !/extern\s*"+$/.test(before) : after.startsWith('"')) return "string";

  // `if CONSTEXPR (a)`: the parentheses are not the macro's.
  if (/\bif$/.test(before)) return "keyword";

  const opensStatement = followsMacro || /(?:^|[;{}>]|[^:]:)$/.test(before);
  const endsLine = draft.code.slice(end, next).includes("\n") && /^(?:[\w}@~[]|[+-] ?\(|$)/.test(after);
  if (open !== undefined && CHECKS.test(name) && draft.startsStatement(start))
    return endsLine ? "statement" : undefined;
  // The return type of a function may have a line to itself, but is rarely spelt with an underscore.
  if (opensStatement && endsLine && (open !== undefined || name.includes("_"))) return "decoration";
  if (DECLARATION.test(after) || (opensStatement && open === undefined && after.startsWith("{"))) return "decoration";
  if (SPECIFIER.test(name) && open === undefined && /^\w/.test(after)) return "decoration";
  if (!/_|API$/.test(name)) return undefined;
  return open !== undefined && standsForType(before, after)
    ? "type"
    : isSpecifier(before, after)
      ? "decoration"
      : undefined;
}

/** `EXPORT(int) run()`, and `template <class T, ENABLE_IF(...)>`. */
function standsForType(before: string, after: string): boolean {
  return (/^\w+ ?\(/.test(after) && !before.endsWith(")")) || (/[,<]$/.test(before) && /^>\s/.test(after));
}

function isSpecifier(before: string, after: string): boolean {
  if (/\b(?:class|struct|void|int|char|bool|auto)[\s*&]*$/.test(before) && /^\w+\s*(?:[({:<]|final)/.test(after))
    return true;
  // A calling convention, as in `void (CDECL *run)(void)`.
  if (before.endsWith("(") && /^\*\s*\w*\)\s*\(/.test(after)) return true;
  const statement = before.slice(Math.max(before.lastIndexOf(";"), before.lastIndexOf("{")) + 1);
  // After a cast or a condition, a macro is a value or a statement.
  const followsParameters =
    /(?:\bconst|\bnoexcept|\boverride|\))$/.test(before) &&
    !/\b(?:if|while|for|return|case)\b|^[^(]* = |^\s*\(/.test(statement);
  return followsParameters && /^(?:[{;:=]|->|[A-Z]{2}|override)/.test(after);
}
