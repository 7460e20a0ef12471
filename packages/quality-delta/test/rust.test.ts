import { describe, expect, it } from "vitest";
import { editsOf, verdictOf } from "./judge";

const PATH = "src/cart.rs";
const TOTAL = "pub fn total(prices: &[u32]) -> u32 { prices.iter().sum() }";
const file = (code, above = "#[cfg(test)]") => `${TOTAL}\n${above}\nmod tests {\nuse super::*;\n${code}\n}\n`;
const BODY = `{ assert_eq!(total(&[1, 2]), 3, "adds both prices"); }`;
const adds = (attributes = "") => `#[test]\n${attributes}\nfn adds() ${BODY}`;

const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";

describe("skips", () => {
  editsOf(PATH, file, [
    ["ignore", adds(), adds("#[ignore]"), STOPPED],
    ["with a reason", adds(), adds(`#[ignore = "slow"]`), STOPPED],
    ["a new reason", adds("#[ignore]"), adds(`#[ignore = "slow"]`)],
    ["on one platform", adds(), adds("#[cfg_attr(windows, ignore)]"), LIMITED],
    ["behind a feature", adds(), adds(`#[cfg(feature = "tax")]`), LIMITED],
    ["behind nothing", adds(), adds("#[cfg(any())]"), STOPPED],
    ["outside tests", adds(), adds("#[cfg(not(test))]"), STOPPED],
    ["one more demand", adds("#[cfg(unix)]"), adds(`#[cfg(all(unix, feature = "tax"))]`), LIMITED],
    ["one more platform", adds("#[cfg(unix)]"), adds("#[cfg(any(unix, windows))]")],
    ["cfg to cfg_attr", adds("#[cfg(not(windows))]"), adds("#[cfg_attr(windows, ignore)]")],
    ["inside the module", adds(), `#![cfg(unix)]\n${adds()}`, LIMITED],
    ["an opening return", adds(), adds().replace("{", "{ if cfg!(windows) { return; }"), LIMITED],
    ["another attribute", adds(), adds("#[serial]")],
  ]);
  editsOf(PATH, (above) => file(adds(), above), [
    ["a module, under a condition", "#[cfg(test)]", "#[cfg(all(test, unix))]", LIMITED],
    ["a module, for good", "#[cfg(test)]", "#[cfg(all(test, false))]", STOPPED],
  ]);
});

describe("lost tests", () => {
  const cases = (runner, rows) => `${runner}\n${rows}\nfn sums(#[case] n: u32) { assert_eq!(total(&[n]), n); }`;
  const declared = (name, n) => `cart_test!(${name}, |cart: Cart| { assert_eq!(cart.total(), ${n}); });`;
  const MACRO = "macro_rules! sums { ($name:ident, $n:expr) => { #[test] fn $name() { check($n); } }; }";
  const property = (attribute) => `proptest! { ${attribute} #[test] fn sums(n in 0..9u32) ${BODY} }`;
  editsOf(PATH, file, [
    ["deleted", adds(), "", LOST],
    ["its attribute dropped", adds(), `fn adds() ${BODY}`, LOST],
    ["renamed and made async", adds(), `#[tokio::test(flavor = "multi_thread")]\nasync fn sums() ${BODY}`],
    ["an rstest case", cases("#[rstest]", "#[case(1)] #[case::two(2)]"), cases("#[rstest]", "#[case(1)]"), LOST],
    [
      "an ignored case",
      cases("#[rstest]", "#[case(1)] #[case(2)]"),
      cases("#[rstest]", "#[case(1)] #[ignore] #[case(2)]"),
      LIMITED,
    ],
    ["a test_case row", cases("", "#[test_case(1)] #[test_case(2)]"), cases("", "#[test_case(1)]"), LOST],
    ["declared by a macro", declared("adds", 3), "", LOST],
    ["renamed in a macro", declared("adds", 3), declared("sums", 3)],
    ["changed in a macro", declared("adds", 3), declared("adds", 4), "important expectation-changed"],
    ["a use of a local macro", `${MACRO} sums!(one, 1); sums!(two, 2);`, `${MACRO} sums!(one, 1);`, LOST],
    ["ignored inside proptest", property(""), property("#[ignore]"), STOPPED],
  ]);

  it("goes with the function that it tested", async () => {
    expect(await verdictOf({ [PATH]: file(adds()) }, { [PATH]: "pub fn other() {}\n" })).toEqual([
      "suggestion test-removed",
    ]);
  });

  it("moves to the tests folder", async () => {
    expect(await verdictOf({ [PATH]: file(adds()) }, { [PATH]: `${TOTAL}\n`, "tests/cart.rs": adds() })).toEqual([]);
  });

  it("takes an assertion in the program for no test", async () => {
    const checked = (line) => `fn check(n: u32) { ${line} }\n${file(adds())}`;
    expect(await verdictOf({ [PATH]: checked("assert!(n > 0);") }, { [PATH]: checked("") })).toEqual([]);
  });
});

describe("tests in a module's own file", () => {
  const DECLARED = "#[cfg(test)]\nmod tests;";
  const TESTS = { "src/cart/tests.rs": `use super::*;\n${adds()}` };
  const declaring = (code) => `${TOTAL}\n${code}\n`;
  editsOf(
    PATH,
    declaring,
    [
      ["no longer declared", DECLARED, "", LOST],
      ["commented out", DECLARED, "// #[cfg(test)]\n// mod tests;", LOST],
      ["no longer declared, beside an edit", DECLARED, "pub fn tax() {}", "important test-removed"],
      [
        "copied inline, with the file left behind",
        DECLARED,
        `#[cfg(test)]\nmod tests { ${adds()} }`,
        "important test-removed",
      ],
      ["behind nothing", DECLARED, "#[cfg(all(test, any()))]\nmod tests;", STOPPED],
      ["behind a feature", DECLARED, `#[cfg(all(test, feature = "slow"))]\nmod tests;`, LIMITED],
      ["out from behind a feature", `#[cfg(all(test, feature = "slow"))]\nmod tests;`, DECLARED],
      ["always declared", DECLARED, "mod tests;"],
      ["declared by its path", DECLARED, `#[cfg(test)]\n#[path = "cart/tests.rs"]\nmod checks;`],
      ["declared by a macro", DECLARED, "cfg_test! { mod tests; }"],
      ["included", DECLARED, `#[cfg(test)]\nmod tests { include!("cart/tests.rs"); }`],
    ],
    TESTS,
  );

  const SUITE = "tests/suite/main.rs";
  it.each([
    ["a part of a suite", { [SUITE]: "mod cart;", "tests/suite/cart.rs": adds() }, { [SUITE]: "" }, [LOST]],
    [
      "a part that only declares others",
      { [SUITE]: "mod shop;", "tests/suite/shop/mod.rs": "mod cart;", "tests/suite/shop/cart.rs": adds() },
      { [SUITE]: "" },
      [LOST],
    ],
    ["helpers", { [SUITE]: "mod util;", "tests/suite/util.rs": "pub fn cart() {}" }, { [SUITE]: "" }, []],
    [
      "a folder that a macro lists",
      { [SUITE]: "mod cart;", "tests/suite/cart.rs": adds() },
      { [SUITE]: `automod::dir!("tests/suite");` },
      [],
    ],
    [
      "a file that is a crate too",
      { "tests/all.rs": "mod cart;", "tests/cart.rs": adds() },
      { "tests/all.rs": "" },
      [],
    ],
    [
      "a module that another crate has",
      { "tests/a.rs": "mod common;", "tests/b.rs": "mod common;", "tests/common/mod.rs": adds() },
      { "tests/a.rs": "" },
      [],
    ],
    [
      "a module that went inline",
      { [PATH]: declaring(DECLARED), ...TESTS },
      { [PATH]: file(adds()), "src/cart/tests.rs": null },
      [],
    ],
    [
      "a module that went with its file",
      { [PATH]: declaring(DECLARED), ...TESTS },
      { [PATH]: declaring(""), "src/cart/tests.rs": null },
      [LOST],
    ],
  ])("the declaration dropped for %s", async (_title, files, edits, expected) => {
    expect(await verdictOf({ [PATH]: TOTAL, ...files }, edits)).toEqual(expected);
  });
});

describe("suppressions", () => {
  const LINT = "important lint-suppression";
  const COVERAGE = "important coverage-ignored";
  editsOf(PATH, (above) => `${above}\n${TOTAL}\n`, [
    ["allow", "", "#[allow(dead_code)]", LINT],
    ["with a reason", "", `#[expect(clippy::ptr_arg, reason = "public")]`, "suggestion lint-suppression"],
    ["for the crate", "", "#![allow(warnings)]", LINT],
    ["under a condition", "", "#[cfg_attr(windows, allow(unused))]", LINT],
    ["one more on its own line", "#[allow(\nunused,\n)]", "#[allow(\nunused,\ndeprecated,\n)]", LINT],
    ["in code that a macro writes", "quote! { fn f() {} }", "quote! { #[allow(unused)] fn f() {} }", LINT],
    ["allow to expect", "#[allow(unused)]", "#[expect(unused)]"],
    ["narrowed", "#![allow(unused)]", "#[allow(unused)]"],
    ["deny", "", "#[deny(unused)]"],
    ["calls of the same name", "", `fn f() { log!(allow(x), y.expect("z")); }`],
    ["coverage(off)", "", "#[cfg_attr(coverage_nightly, coverage(off))]", COVERAGE],
    ["tarpaulin", "", "#[cfg(not(tarpaulin_include))]", COVERAGE],
    ["grcov", "", "// GRCOV_EXCL_START", COVERAGE],
    ["the end of a region", "", "// GRCOV_EXCL_STOP"],
  ]);
});
