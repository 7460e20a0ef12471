import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { editsOf, verdictOf } from "./judge";

const PATH = "tests/cart.rs";
const test = (body, attributes = "") => `#[test]\n${attributes}\nfn adds() {\nlet got = total(1, 2);\n${body}\n}\n`;
const EXACT = "assert_eq!(got, 3);";

const WEAKER = "important assertion-weakened";
const DISARMED = "blocking assertion-weakened";
const CHANGED = "important expectation-changed";

describe("assertions", () => {
  editsOf(PATH, test, [
    ["as a condition, with a message", EXACT, `assert!(3 == got, "got {got}");`],
    ["as an if", EXACT, `if got != 3 { panic!("got {got}"); }`],
    ["by its path", EXACT, "pretty_assertions::assert_eq!(got, 3);"],
    ["a project's own macro", "eqnice!(3, got);", "assert!(got > 0);", WEAKER],
    ["a look-up to contains_key", `assert!(got.get("a").is_none());`, `assert!(!got.contains_key("a"));`],
    ["a bound", EXACT, "assert!(got > 0);", WEAKER],
    ["another value", EXACT, "assert_eq!(got, 4);", CHANGED],
    ["with itself", EXACT, "assert_eq!(got, got);", DISARMED],
    ["commented out", EXACT, `// ${EXACT}`, "blocking assertion-removed"],
    ["compiled out", EXACT, `#[cfg(any())]\n${EXACT}`, DISARMED],
    ["caught", EXACT, `let _ = std::panic::catch_unwind(|| { ${EXACT} });`, DISARMED],
    ["after a return", EXACT, `return;\n${EXACT}`, DISARMED],
    ["a substring", `assert_eq!(got, "a b");`, `assert!(got.contains("a"));`, WEAKER],
    ["a vector to its length", "assert_eq!(got, vec![1, 2]);", "assert_eq!(got.len(), 2);", WEAKER],
    ["a vector to an array", "assert_eq!(got, vec![1, 2]);", "assert_eq!(got, [1, 2]);"],
    ["any success", "assert_eq!(got.unwrap(), 3);", "assert!(got.is_ok());", WEAKER],
    ["any error", "assert_eq!(got, Err(Empty));", "assert!(got.is_err());", WEAKER],
    ["is_err to unwrap_err", "assert!(got.is_err());", "got.unwrap_err();"],
    ["a lost expect", `save().expect("saves");\n${EXACT}`, EXACT],
    [
      "a wider epsilon",
      "assert_relative_eq!(got, 3.0, epsilon = 1e-9);",
      "assert_relative_eq!(got, 3.0, epsilon = 0.1);",
      WEAKER,
    ],
    ["an inline snapshot", `insta::assert_snapshot!(got, @"3");`, `insta::assert_snapshot!(got, @"4");`, CHANGED],
    ["snapbox", `assert_eq!(got, "3");`, `assert_data_eq!(got, str![[r#"3"#]]);`],
    [
      "inside another macro",
      `${EXACT} select! { n = next() => { assert!(n); } }`,
      `${EXACT} select! { n = next() => {} }`,
      "important assertion-removed",
    ],
  ]);
});

describe("patterns", () => {
  editsOf(PATH, (pattern) => test(`assert!(matches!(got, ${pattern}));`), [
    ["a placeholder for a variant", "Err(Cart::Empty)", "Err(_)", WEAKER],
    ["a placeholder for a field", "Line { count: 2 }", "Line { .. }", WEAKER],
    ["one more alternative", "Cart::Empty", "Cart::Empty | Cart::Full(_)", WEAKER],
    ["a lost guard", "Line(n) if n > 2", "Line(n)", WEAKER],
    ["a tighter one", "Line { .. }", "Line { count: 2, .. }"],
  ]);
});

describe("should_panic", () => {
  const MESSAGE = `#[should_panic(expected = "no items")]`;
  editsOf(PATH, (attribute) => test("", attribute), [
    ["without its message", MESSAGE, "#[should_panic]", WEAKER],
    ["in the short form", MESSAGE, `#[should_panic = "no items"]`],
    ["dropped", MESSAGE, "", "blocking assertion-removed"],
  ]);
  editsOf(PATH, (attribute) => test(EXACT, attribute), [["added over an assertion", "", "#[should_panic]", WEAKER]]);
});

describe("text that only looks like code", () => {
  editsOf(PATH, (noise) => test(`${noise}\n${EXACT}`), [
    ["brackets in literals", "", `let a = ('(', '"', "\\")", r#"assert!(" }"#, b'{');`],
    ["nested comments", "", "/* a /* b */ assert!( */"],
    ["lifetimes", "", "let f = |a: &'static str, b: &'_ u8| vec![0; 3];"],
    ["a negated group", "", "if !(got == 0) { note(); }"],
  ]);
});

it("reads an assertion whatever the comments and strings before it hold", async () => {
  const pieces = `assert!( matches!( vec![ a_test!(b, #[test] ) ] { } | , @ " r#" ' /* // \\ é 😀`.split(" ");
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 20 }), async (parts) => {
      const noise = parts.join(" ");
      const after = (check) => ({ [PATH]: test(`// ${noise}\nlet note = r##"${noise}"##;\n${check}`) });
      expect(await verdictOf(after(EXACT), after("assert!(got > 0);"))).toEqual([WEAKER]);
    }),
    { numRuns: 25 },
  );
});
