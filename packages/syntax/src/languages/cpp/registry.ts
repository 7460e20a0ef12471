import { constantOf } from "../../model/constants";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { functionNameOf } from "./declarations";

/** Which of a file's plain functions are run as tests. */
export interface Registry {
  /** Handed to a runner by name. */
  registered: Set<string>;
  /** Named anywhere but in a declaration or in dead code. */
  used: Set<string>;
  /** The file runs its own tests, so one that it does not use never runs. */
  complete: boolean;
}

/** Each registering function, with the place of the test among its arguments. */
const REGISTRARS: readonly [RegExp, number][] = [
  [/^(RUN_TESTp?|(cmocka_)?unit_test\w*|mu_run_test|MU_RUN_TEST|BOOST_TEST_CASE)$/, 0],
  [/^(tcase_add_\w*test\w*|g_test_add_func|SUITE_ADD_TEST|CU_ADD_TEST)$/, 1],
  [/^(CU_add_test|g_test_add_data_func)$/, 2],
];

export function readRegistry({ root, text }: SourceFile): Registry {
  const registry: Registry = { registered: new Set(), used: new Set(), complete: false };
  const visit = (node: SyntaxNode): boolean => {
    const { shape } = node;
    if (shape?.is === "if" && constantOf(shape.condition) !== undefined) {
      (constantOf(shape.condition) ? shape.whenTrue : shape.whenFalse)?.each(visit);
      return false;
    }
    if (node.type === "identifier" && node.field !== "declarator") registry.used.add(node.text);
    if (node.type === "preproc_arg") for (const [word] of node.text.matchAll(/\w+/g)) registry.used.add(word);
    const test = shape?.is === "call" && shape.args[REGISTRARS.find(([name]) => name.test(shape.name))?.[1] ?? -1];
    if (test) registry.registered.add(test.text.replace("&", ""));
    if (test || functionNameOf(node) === "main") registry.complete = true;
    return true;
  };
  root.each(visit);
  // A macro may paste a test's name together.
  return { ...registry, complete: registry.complete && !/\w ?## ?\w/.test(text) };
}
