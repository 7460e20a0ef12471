import { ownCode, type PathTest, rooted } from "../shared/paths";
import { blocking, demand, excuse, type Reading } from "./dial";

export const isJvmTest = ownCode(/(?:(?:^|\/)Test[^/]*|Tests?|TestCase|IT|Spec|Suite)\.(?:java|kt|groovy|scala)$/, [
  "test",
]);

/** Patterns such as `com/shop/Slow*.class`, `com.shop.CartTest.total` or `*IT`, matched against source files. */
export function classMatcher(patterns: readonly string[]): PathTest {
  const matches = rooted(patterns.flatMap(globsOf));
  return (path) => matches(path.replace(/\.\w+$/, ""));
}

function globsOf(pattern: string): string[] {
  const name = pattern.replace(/#.*/, "").replace(/\.(?:class|java|kt|groovy|scala)$/, "");
  if (name.includes("/")) return [`**/${name.replace(/\.\*$/, "")}`];
  const parts = name.split(/[.$]/).filter(Boolean);
  const type = parts.findIndex((part) => /^\*?[A-Z]/.test(part));
  const path = (type < 0 ? parts : parts.slice(0, type + 1)).map((part) => (part === "*" ? "**" : part)).join("/");
  return [`**/${path}`];
}

export function excludesClass(setting: string, pattern: string): Reading {
  const matches = classMatcher([pattern]);
  return { ...blocking(excuse(setting, pattern)), admits: (path) => !matches(path) };
}

export function includesOnly(setting: string, patterns: readonly string[]): Reading {
  return { setting, shown: patterns.join(", "), level: -1, unset: 0, blocks: true, admits: classMatcher(patterns) };
}

/** JUnit 5 names a tag in a string, and JUnit 4 a category by its class. */
export function excludesTag(setting: string, tag: string): Reading {
  const category = /\.([A-Z]\w*)$/.exec(tag)?.[1];
  return { ...blocking(excuse(setting, tag)), tag: category ?? `"${tag}"` };
}

/** The arguments of javac and kotlinc that decide what a warning does. */
export function compilerArgument(argument: string): Reading[] {
  if (argument === "-Werror") return [warningsAsErrors("-Werror", 1)];
  if (/^-(?:nowarn|Xlint:none|Xep:\w+:OFF|Xsuppress-warning=\w+)$/.test(argument))
    return [excuse("compiler arguments", argument)];
  if (!/^-Xlint(?::|$)/.test(argument)) return [];
  const checks = (argument.split(":")[1] ?? "all").split(",");
  return checks.flatMap((check) =>
    check.startsWith("-") ? excuse("-Xlint", check) : check === "all" ? demand("-Xlint", check) : [],
  );
}

export function warningsAsErrors(shown: string, level: number): Reading {
  return { setting: "warnings as errors", shown, level, unset: 0, blocks: true };
}
