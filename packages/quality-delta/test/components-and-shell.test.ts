import { describe, expect, it } from "vitest";
import { editsOf, judge, verdictOf } from "./judge";

describe("Vue", () => {
  const vue = (script, markup = "") =>
    `<template>\n  <p :a="b > c">é {{ total }}</p>\n${markup}\n</template>\n<script setup lang="ts" generic="T extends A<B>">\n${script}\n</script>\n<style>a:any-link { color: red }</style>\n`;
  editsOf("src/Cart.vue", (text) => text, [
    ["a cast in the script", vue("use(raw)"), vue("use(raw as any)"), "important type-escape"],
    [
      "a directive in the markup",
      vue(""),
      vue("", "<!-- eslint-disable-next-line vue/no-v-html -->\n<b />"),
      "important lint-suppression",
    ],
    ["a type directive in the markup", vue(""), vue("", "<!-- @vue-ignore -->\n<b />"), "important type-escape"],
    ["words in the markup", vue(""), vue("", "<p>never cast as any // @ts-ignore</p>")],
    ["a script in a comment", vue(""), vue("", "<!-- <script>use(raw as any)</script> -->")],
  ]);

  it("points at the line in the component", async () => {
    const { findings } = await judge({ "src/Cart.vue": vue("") }, { "src/Cart.vue": vue("use(raw as any)") });
    expect(findings).toMatchObject([{ line: 6, excerpt: "use(raw as any)" }]);
  });

  it("counts an edit of the markup as an edit of the code under test", async () => {
    const test = `import Cart from "../src/Cart.vue";\nit("shows", () => { expect(render(Cart)).toContain("Sum"); });\n`;
    const files = { "src/Cart.vue": vue("", "<b>Sum</b>"), "test/cart.test.ts": test };
    expect(await verdictOf(files, { "src/Cart.vue": vue(""), "test/cart.test.ts": "" })).toEqual([
      "important test-removed",
    ]);
  });
});

describe("Svelte", () => {
  editsOf("src/Cart.svelte", (text) => text, [
    [
      "both scripts",
      "<script module>let a</script><script>let b</script>",
      `<script module>let a</script><script lang="ts">let b = a as any</script>`,
      "important type-escape",
    ],
    [
      "svelte-ignore",
      "<img />",
      "<!-- svelte-ignore a11y_missing_attribute -->\n<img />",
      "important lint-suppression",
    ],
  ]);
});

describe("shell", () => {
  editsOf("scripts/deploy.sh", (code) => `#!/bin/sh\nset -e\n${code}\n`, [
    ["a new directive", "rm $files", "# shellcheck disable=SC2086\nrm $files", "important lint-suppression"],
    [
      "one more code",
      "# shellcheck disable=SC2086\nrm $a",
      "# shellcheck disable=SC2086,SC2046\nrm $a",
      "important lint-suppression",
    ],
    ["with a reason", "rm $a", "# shellcheck disable=SC2086 # a list of words\nrm $a", "suggestion lint-suppression"],
    ["another directive", ". ./lib.sh", "# shellcheck source=lib.sh\n. ./lib.sh"],
    ["in a heredoc", "", "cat <<EOF\n# shellcheck disable=SC2086\nEOF"],
  ]);

  it("lists a changed test as not measured", async () => {
    expect(await verdictOf({ "test/cart_test.sh": "check a\n" }, { "test/cart_test.sh": "true\n" })).toEqual([
      "not measured test/cart_test.sh: no test signals for shell",
    ]);
  });
});
