import type { Discovery } from "../../language";

const NAMED_AS_TEST = /(?:^|\/)Test[^/]*$|(?:Tests?|TestCase)\.\w+$/;
/** Integration tests, specifications, and classes whose tests run through a subclass. */
const KNOWN_OTHERWISE =
  /(?:IT|ITCase|Spec|Suite|Should|Tester)\.\w+$|(?:^|\/)(?:IT|When|Given)[A-Z][^/]*$|(?:Abstract|Base|Contract|Tck|TCK|Support|Common|Shared|Template|Mixin)[^/]*$/;

/** Maven finds a class by its name. Gradle, which nearly all Kotlin is built with, looks inside every one. */
export function discovery(path: string): Discovery {
  if (!/\.(java|kt)$/.test(path)) return "not-found";
  if (KNOWN_OTHERWISE.test(path)) return "depends-on-config";
  if (/(^|\/)src\/main\/(java|kotlin)\//.test(path)) return "not-found";
  if (NAMED_AS_TEST.test(path)) return "found";
  return path.endsWith(".kt") ? "depends-on-config" : "not-found";
}
