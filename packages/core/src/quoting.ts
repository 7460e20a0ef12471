const MASK = "[masked]";

const TOKEN_SHAPES = new RegExp(
  [
    "gh[pousr]_[A-Za-z0-9]{20,}",
    "github_pat_\\w{20,}",
    "glpat-[\\w-]{16,}",
    "npm_[A-Za-z0-9]{30,}",
    "(?:AKIA|ASIA)[A-Z0-9]{16}",
    "AIza[\\w-]{30,}",
    "xox[a-z]-[\\w-]{10,}",
    "[sr]k[-_](?:live|test|ant|proj)[-_][\\w-]{10,}",
    "sk-[A-Za-z0-9]{20,}",
    "eyJ[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]*",
  ]
    .map((shape) => `(?<![\\w-])${shape}`)
    .join("|"),
  "g",
);
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[^-]+/g;
const URL_PASSWORD = /(:\/\/[^\s:/@]{1,100}:)[^\s/@]{1,200}(?=@)/g;
const AUTHORIZATION = /\b((?:Bearer|Basic) )(?=[A-Za-z]{0,40}[\d=])[\w.~+/=-]{12,}/g;
const SECRET_NAME =
  "(?:secret(?:[_-]?key(?:[_-]?base)?)?|passw(?:or)?d|(?<=[a-z\\d][_.-])pass|pwd|token|api[_-]?key|access[_-]?key|private[_-]?key|credential)s?";
const QUOTED_VALUE = new RegExp(`(${SECRET_NAME}["']?\\s{0,3}(?::=|=>|[:=]{1,3})\\s{0,3}["'])[^"'\\s]{6,}`, "gi");
const INDIRECT_VALUE = new RegExp(`(${beforeIndirectValue(SECRET_NAME)})(?![$\\[])[^"'\`\\s}]{6,}`, "gi");
const SHELL_VALUE = new RegExp(`(${SECRET_NAME}=)(?![$"'[/])[^\\s"'&;]{6,}`, "gi");

const BARE_VALUE = new RegExp(
  `(${SECRET_NAME}(?:: +| += +))(?=[a-z]{0,40}\\d)(?=\\d{0,40}[a-z])[\\w+/=!@#%^*~-]{10,}(?=\\s|$)`,
  "gi",
);

/**
 * The source of a pattern for all from a name up to the literal that it is given by way of a type, as in
 * `token: string = "`, or as a default, as in `getenv("TOKEN", "`. In the environment, a bare `KEY` is name enough.
 */
export function beforeIndirectValue(name: string): string {
  const gap = "\\s{0,20}";
  const type = "\\??: ?[\\w&][\\w<>[\\]|&.?' ]{0,40}| string|\\[\\d{0,4}\\]| \\{ get;[ \\w;]{0,20}\\}";
  const variable = `env(?:\\.|(?:\\(\\))?[\\w.:]{0,30}[([]${gap}["'])`;
  const either = `${gap}(?:\\?\\?|\\|\\||\\?:)=?`;
  const otherwise = `(?:["'][\\])])?(?:${either}| or| \\{|\\.unwrap_or\\w{0,5}\\((?:\\|_\\|)?)|["'],(?:${gap}default=)?`;
  const assigned = `(?:${type})? ?[:=]${gap}[\\w.:]{0,20}${variable}\\w{1,60}(?:${otherwise})`;
  const named = `${name}(?:(?:${type}) ?=(?:${gap}\\w{1,20}\\((?:default=)?)?|${assigned}|${either})`;
  const secret = `\\w{0,60}?(?:${name}|(?<![a-z])key)`;
  return `(?:${named}|${variable}${secret}(?:${otherwise}))${gap}["'\`]|\\$\\{${secret}:[-=]`;
}

/** Hides what looks like a credential in text that is about to be quoted. */
export function maskSecrets(text: string): string {
  return [PRIVATE_KEY, URL_PASSWORD, AUTHORIZATION, QUOTED_VALUE, INDIRECT_VALUE, SHELL_VALUE, BARE_VALUE].reduce(
    (masked, pattern) => masked.replace(pattern, `$1${MASK}`),
    text.replace(TOKEN_SHAPES, MASK),
  );
}

/** `maskSecrets` for a file's lines, each of which keeps its place, also inside a private key. */
export function maskLines(lines: readonly string[]): string[] {
  let inKey = false;
  return lines.map((line, at) => {
    const wasInKey = inKey;
    if (line.includes("PRIVATE KEY")) inKey = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?!.*-----END)/.test(line);
    // A formatter moves a long literal to a line of its own, away from its name.
    const [, literal] = /^\s*["'`]([^"'`\s]{6,})/.exec(line) ?? [];
    const above = literal && lines.slice(Math.max(0, at - 2), at).map((one) => one.trim().slice(-200));
    if (above && maskSecrets(`${above.join(" ")} "${literal}`).endsWith(`"${MASK}`))
      return maskSecrets(line.replace(literal, MASK));
    return maskSecrets(wasInKey ? line.replace(/[A-Za-z0-9+/=]{16,}/g, MASK) : line);
  });
}

const SECRET_VARIABLE = /(secret|passw(or)?d|token|(api|access|private|signing)_?key|credentials?)(_|$)/i;
const SHORTEST_SECRET = 8;

/** Hides each line of the value of every variable whose name says that it is a secret. */
export function maskVariables(text: string, env: Readonly<Record<string, string | undefined>>): string {
  return Object.entries(env)
    .flatMap(([name, value = ""]) => (SECRET_VARIABLE.test(name) ? value.split("\n") : []))
    .reduce((rest, secret) => (secret.length >= SHORTEST_SECRET ? rest.replaceAll(secret, MASK) : rest), text);
}

/** Room past the cut, so that a secret which straddles it is still recognised. */
const MASKING_MARGIN = 500;

/** A user's text, fit for quoting: secrets masked, then cut to `length`. */
export function shorten(text: string, length: number): string {
  const masked = maskSecrets(text.slice(0, length + MASKING_MARGIN));
  if (masked.length <= length && text.length <= length + MASKING_MARGIN) return masked;
  return `${masked.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const NAMED_ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** One line that cannot move the cursor, change colour or reorder itself in a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => NAMED_ESCAPES[char] ?? `\\u{${char.charCodeAt(0).toString(16)}}`);
}

/** "1 test", "2 tests". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}
