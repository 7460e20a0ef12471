const words = (text: string): string[] => text.trim().split(/\s+/);

/** Rules that the two commonest presets have made errors in all their recent versions. */
const RECOMMENDED = [
  {
    preset: /^eslint:recommended$|^@eslint\/js\b|^js\/recommended$/,
    rules: words(`no-unused-vars no-undef no-empty no-constant-condition no-case-declarations no-useless-escape
      no-prototype-builtins no-redeclare no-fallthrough no-unreachable no-debugger no-control-regex no-cond-assign
      no-useless-catch no-async-promise-executor no-unsafe-finally no-unsafe-optional-chaining no-empty-pattern
      no-dupe-keys no-self-assign no-sparse-arrays no-irregular-whitespace require-yield valid-typeof use-isnan`),
  },
  {
    preset: /typescript-eslint.*(?:recommended|strict)/,
    rules: words(`no-explicit-any no-unused-vars ban-ts-comment no-namespace no-this-alias no-require-imports
      no-empty-object-type no-unsafe-function-type no-unused-expressions triple-slash-reference prefer-as-const`).map(
      (name) => `@typescript-eslint/${name}`,
    ),
  },
  {
    preset: /typescript-eslint.*(?:recommended|strict).*type-?check/i,
    rules: words(`no-floating-promises no-misused-promises no-unsafe-argument no-unsafe-assignment no-unsafe-call
      no-unsafe-member-access no-unsafe-return require-await await-thenable restrict-template-expressions
      restrict-plus-operands unbound-method no-unnecessary-type-assertion no-base-to-string`).map(
      (name) => `@typescript-eslint/${name}`,
    ),
  },
  {
    preset: /^biome$/,
    rules: words(`noDebugger noDoubleEquals noImplicitAnyLet noAssignInExpressions noUnreachable noRedeclare
      noControlCharactersInRegex noShadowRestrictedNames noFallthroughSwitchClause useExhaustiveDependencies`),
  },
];

/** Each group is one rule under its successive names. */
const RENAMES = [
  "ban-ts-ignore ban-ts-comment prefer-ts-expect-error",
  "ban-types no-restricted-types no-empty-object-type no-empty-interface no-unsafe-function-type no-wrapper-object-types",
  "no-var-requires no-require-imports",
  "no-throw-literal only-throw-error",
  "camelcase class-name-casing interface-name-prefix naming-convention",
  "no-new-object no-object-constructor",
  "no-new-symbol no-new-native-nonconstructor",
  "no-return-await return-await",
  "no-duplicate-imports no-duplicates",
  "shebang hashbang",
  "noConsoleLog noConsole",
].map(words);

export function isErrorIn(presets: readonly string[], rule: string): boolean {
  return RECOMMENDED.some(({ preset, rules }) => rules.includes(rule) && presets.some((name) => preset.test(name)));
}

/** The same for one rule in different plugins, and under its older names. */
export function familyOf(rule: string): string {
  const name = rule.slice(rule.lastIndexOf("/") + 1);
  return RENAMES.find((names) => names.includes(name))?.[0] ?? name;
}

/** Presets that only switch rules off, set a parser up, or ignore files. */
export function addsRules(preset: string): boolean {
  return !/prettier|ignore|disable|[./]base$|eslint-recommended|eslintRecommended|oxlint/i.test(preset);
}

/** How demanding a preset is among those of its plugin. */
export function rankOf(preset: string): number {
  const tier = /\ball\b/.test(preset) ? 4 : /strict/i.test(preset) ? 2 : 0;
  return tier + (/type-?check/i.test(preset) ? 1 : 0);
}
