import type { LanguageId } from "@proofmark/core";
import { words } from "./words";

function inverted(table: Partial<Record<LanguageId, string>>): ReadonlyMap<string, LanguageId> {
  return new Map(
    Object.entries(table).flatMap(([language, list]) => [...words(list)].map((word) => [word, language as LanguageId])),
  );
}

/** Keys are in lower case, here and below. */
export const BY_EXTENSION = inverted({
  c: "c h",
  clojure: "clj cljs cljc edn",
  cmake: "cmake",
  cpp: "cc cpp cxx c++ hh hpp hxx h++ ipp tpp inl ixx cppm cu cuh ino",
  csharp: "cs csx cake",
  css: "css scss sass less styl pcss",
  dart: "dart",
  dockerfile: "dockerfile",
  elixir: "ex exs",
  erlang: "erl hrl",
  fsharp: "fs fsi fsx",
  go: "go",
  graphql: "graphql gql",
  groovy: "groovy gradle",
  haskell: "hs lhs",
  hcl: "hcl tf tfvars",
  html: "html htm xhtml",
  ini: "ini cfg properties",
  java: "java",
  javascript: "js jsx mjs cjs es6",
  json: "json jsonc json5 jsonl webmanifest",
  kotlin: "kt kts",
  lua: "lua",
  make: "mk mak",
  markdown: "md mdx mdc markdown",
  "objective-c": "m mm",
  ocaml: "ml mli",
  perl: "pl pm",
  php: "php phtml",
  powershell: "ps1 psm1 psd1",
  protobuf: "proto",
  python: "py pyi pyw",
  r: "r",
  ruby: "rb rake gemspec podspec ru rbi",
  rust: "rs",
  scala: "scala sbt sc",
  shell: "sh bash zsh ksh bats",
  sql: "sql",
  svelte: "svelte",
  swift: "swift",
  text: "txt text rst adoc asciidoc rdoc",
  toml: "toml",
  typescript: "ts tsx mts cts",
  vue: "vue",
  xml: `xml xsd xsl xslt plist csproj fsproj vbproj vcxproj props targets resx nuspec xaml storyboard xib
    runsettings ruleset xcscheme slnx`,
  yaml: "yml yaml",
  zig: "zig",
});

export const BY_NAME = inverted({
  cmake: "cmakelists.txt",
  dockerfile: "dockerfile containerfile",
  groovy: "jenkinsfile",
  ini: ".editorconfig .npmrc .flake8 .pylintrc pylintrc .coveragerc .gitmodules .globalconfig",
  json: ".babelrc .eslintrc .prettierrc .swcrc .nycrc .c8rc .jshintrc .stylelintrc composer.lock pipfile.lock",
  make: "makefile gnumakefile",
  ruby: "gemfile rakefile guardfile podfile fastfile dangerfile vagrantfile brewfile appraisals .simplecov",
  shell: ".bashrc .bash_profile .zshrc .profile .envrc",
  text: "license licence copying notice authors readme changelog",
  toml: "pipfile cargo.lock poetry.lock uv.lock",
  xml: "phpunit.xml.dist phpcs.xml.dist psalm.xml.dist",
  yaml: ".clang-format .clang-tidy",
});

export const BY_INTERPRETER = inverted({
  elixir: "elixir",
  groovy: "groovy",
  javascript: "node nodejs zx",
  kotlin: "kotlin",
  lua: "lua luajit",
  make: "make",
  perl: "perl",
  php: "php",
  powershell: "pwsh",
  python: "python pypy uv",
  r: "rscript",
  ruby: "ruby jruby",
  shell: "sh bash zsh ksh dash ash bats",
  swift: "swift",
  typescript: "deno bun tsx ts-node",
});
