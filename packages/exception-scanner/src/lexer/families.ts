import type { LanguageId } from "@proofmark/core";
import { BLOCK_SCALAR, heredoc, line, nesting, quoted, type Token, until, whole } from "./tokens";

const SLASHES = line("//");
const HASH = line("#");
const SPACED_HASH = line("(?<!\\S)#");
const DASHES = line("--");
const STAR = until("comment", "/\\*", "*/");
const NESTED_STAR = nesting("/\\*", "/*", "*/");
const DOUBLE = quoted('"');
const SINGLE = quoted("'");
const LONG_DOUBLE = quoted('"', { multiline: true });
const LONG_SINGLE = quoted("'", { multiline: true });
const TRIPLE = quoted('"""', { multiline: true });
const RAW_TRIPLE = until("string", '"""', '"""');
const TRIPLE_SINGLE = quoted("'''", { multiline: true });
/** A character, and not a lifetime or a prime. */
const CHARACTER = whole("'(?:[^'\\\\\\n]|\\\\[^\\n][^'\\n]{0,8})'");
const REGEX = whole(
  "/(?<=(?:^|[=(,:!&|?~]|return) {0,4}/)(?![*/ ])(?:[^/\\\\[\\n]|\\\\.|\\[(?:[^\\]\\\\\\n]|\\\\.){0,100}\\]){1,300}/",
);
const UPPER_HEREDOC = heredoc("<<[-~]?[\"']?[A-Z_]\\w{0,60}");
const HASHES = (opener: string): string => `"${opener.replace(/[^#]/g, "")}`;
const LONG_BRACKET = (opener: string): string => `]${opener.replace(/[^=]/g, "")}]`;
const YAML_VALUE = "(?<=(?:^|[:,[{-])[ \\t]{0,80})(?<![:-])";

const C = [SLASHES, STAR, until("string", 'R"\\w{0,16}\\(', (opener) => `)${opener.slice(2, -1)}"`), DOUBLE, CHARACTER];
const JAVASCRIPT = [SLASHES, STAR, DOUBLE, SINGLE, quoted("`", { multiline: true }), REGEX];
const KOTLIN = [SLASHES, NESTED_STAR, RAW_TRIPLE, DOUBLE, CHARACTER];
const GROOVY = [SLASHES, STAR, TRIPLE, TRIPLE_SINGLE, DOUBLE, SINGLE];
const PYTHON = [HASH, TRIPLE, TRIPLE_SINGLE, DOUBLE, SINGLE];
const SHELL = [
  SPACED_HASH,
  whole("\\\\."),
  heredoc("(?<!<)<<-? ?[\"'\\\\]?[A-Za-z_]\\w{0,60}"),
  LONG_DOUBLE,
  quoted("'", { opens: "\\$'", multiline: true }),
  until("string", "'", "'"),
];
const MARKUP_COMMENT = until("comment", "<!--", "-->");
const MARKUP = [MARKUP_COMMENT, until("string", "<!\\[CDATA\\[", "]]>"), quoted('"', { opens: '="' })];

/** Where two tokens open at one place, the earlier in the list wins. */
export const FAMILIES: Readonly<Record<LanguageId, readonly Token[]>> = {
  c: C,
  clojure: [whole("\\\\."), line(";"), LONG_DOUBLE],
  cmake: [until("comment", "#\\[=*\\[", LONG_BRACKET), HASH, until("string", "\\[=*\\[", LONG_BRACKET), LONG_DOUBLE],
  cpp: C,
  csharp: [SLASHES, STAR, whole('@\\$?"(?:[^"]|""){0,10000}"'), RAW_TRIPLE, DOUBLE, CHARACTER],
  css: [STAR, line("(?<!\\S)//"), DOUBLE, SINGLE],
  dart: GROOVY,
  dockerfile: [line("(?<=^[ \\t]{0,80})#"), UPPER_HEREDOC],
  elixir: [HASH, TRIPLE, TRIPLE_SINGLE, LONG_DOUBLE, SINGLE],
  erlang: [whole("\\$\\\\?."), line("%"), LONG_DOUBLE, SINGLE],
  fsharp: [SLASHES, nesting("\\(\\*(?!\\))", "(*", "*)"), RAW_TRIPLE, LONG_DOUBLE, CHARACTER],
  go: [SLASHES, STAR, DOUBLE, CHARACTER, until("string", "`", "`")],
  graphql: [HASH, TRIPLE, DOUBLE],
  groovy: GROOVY,
  haskell: [DASHES, nesting("\\{-", "{-", "-}"), DOUBLE, CHARACTER],
  hcl: [HASH, SLASHES, STAR, UPPER_HEREDOC, DOUBLE],
  html: MARKUP,
  ini: [line("(?<!\\S)[#;]"), DOUBLE],
  java: [SLASHES, STAR, TRIPLE, DOUBLE, CHARACTER],
  javascript: JAVASCRIPT,
  json: [SLASHES, STAR, DOUBLE, SINGLE],
  kotlin: KOTLIN,
  lua: [
    until("comment", "--\\[=*\\[", LONG_BRACKET),
    DASHES,
    until("string", "\\[=*\\[", LONG_BRACKET),
    DOUBLE,
    SINGLE,
  ],
  make: [SPACED_HASH, DOUBLE, SINGLE],
  // Four spaces begin a block of code.
  markdown: [until("comment", "(?<!^(?: {4}|\\t)[ \\t]{0,80})<!--", "-->")],
  matlab: [line("%"), DOUBLE, quoted("'", { opens: "(?<![\\w)\\].'])'" })],
  "objective-c": C,
  ocaml: [nesting("\\(\\*", "(*", "*)"), LONG_DOUBLE, CHARACTER],
  perl: [SPACED_HASH, until("string", "^=[a-z]", "\n=cut"), UPPER_HEREDOC, DOUBLE, SINGLE],
  php: [
    SLASHES,
    line("#(?!\\[)"),
    STAR,
    heredoc("<<<[\"']?\\w{1,60}"),
    LONG_DOUBLE,
    quoted("'", { opens: "(?<!\\w)'", multiline: true }),
  ],
  powershell: [
    until("comment", "<#", "#>"),
    SPACED_HASH,
    until("string", "@[\"']$", (opener) => `\n${opener[1]}@`),
    whole('"(?:[^"`]|`[^]){0,10000}"'),
    until("string", "'", "'"),
  ],
  protobuf: [SLASHES, STAR, DOUBLE, SINGLE],
  python: PYTHON,
  r: [HASH, LONG_DOUBLE, LONG_SINGLE],
  ruby: [until("comment", "^=begin", "\n=end"), line("#(?!\\{)"), UPPER_HEREDOC, DOUBLE, SINGLE, REGEX],
  rust: [SLASHES, NESTED_STAR, until("string", '\\b[bc]?r#{0,20}"', HASHES), LONG_DOUBLE, CHARACTER],
  scala: KOTLIN,
  shell: SHELL,
  sql: [DASHES, STAR, line("(?<=^[ \\t]{0,80})# "), whole("'(?:\\\\'(?=\\w)|[^']){0,10000}'"), DOUBLE],
  svelte: MARKUP,
  swift: [SLASHES, NESTED_STAR, until("string", '#{1,20}"', HASHES), TRIPLE, DOUBLE],
  text: [],
  toml: [HASH, TRIPLE, until("string", "'''", "'''"), DOUBLE, whole("'[^'\\n]{0,10000}'")],
  typescript: JAVASCRIPT,
  unknown: [
    line("(?<!\\S)(?://|#|-- )"),
    until("comment", "(?<!\\S)/\\*", "*/"),
    MARKUP_COMMENT,
    TRIPLE,
    DOUBLE,
    SINGLE,
    quoted("`", { multiline: true }),
  ],
  vue: MARKUP,
  xml: MARKUP,
  yaml: [
    SPACED_HASH,
    BLOCK_SCALAR,
    quoted('"', { opens: `"(?<=${YAML_VALUE}")`, multiline: true }),
    whole(`'(?<=${YAML_VALUE}')(?:[^']|''){0,10000}'`),
  ],
  zig: [SLASHES, whole("\\\\\\\\.*"), DOUBLE, CHARACTER],
};
