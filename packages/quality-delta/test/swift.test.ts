import { readOutline } from "@proofmark/syntax";
import { describe, expect, it } from "vitest";
import { editsOf } from "./judge";

const PATH = "Tests/CartTests/CartTests.swift";
const SOURCE = { "Sources/Cart/Cart.swift": "func total(_ n: Int) -> Int { n * 2 }\n" };
const whole = (code) => `import XCTest\nimport Testing\n@testable import Cart\n\n${code}\n`;
const members = (code) => whole(`final class CartTests: XCTestCase {\n${code}\n}`);
const alone = (code) => members(`func testTotal() async throws {\n${code}\n}`);
const beside = (code) => alone(`XCTAssertEqual(ready(), "yes")\n${code}`);
const spec = (code) =>
  `import Nimble\nimport Quick\nclass CartSpec: QuickSpec {\noverride class func spec() {\n${code}\n}\n}\n`;

const CHECK = "XCTAssertEqual(total(1), 2)";
const TEST = `func testTotal() { ${CHECK} }`;
const BODY = "func doubles() { #expect(total(1) == 2) }";
const EXAMPLE = `it("doubles") { expect(total(1)) == 2 }`;
const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";
const WEAKER = "important assertion-weakened";
const DISARMED = "blocking assertion-weakened";
const REMOVED = "important assertion-removed";
const CHANGED = "important expectation-changed";

describe("a skip in a test's body", () => {
  editsOf(PATH, alone, [
    ["XCTSkip", CHECK, `throw XCTSkip("later")\n${CHECK}`, STOPPED],
    ["XCTSkipIf, always", CHECK, `try XCTSkipIf(true)\n${CHECK}`, STOPPED],
    ["XCTSkipUnless, always", CHECK, `try XCTSkipUnless(false, "later")\n${CHECK}`, STOPPED],
    ["XCTSkipIf, never", CHECK, `try XCTSkipIf(false)\n${CHECK}`],
    ["on a condition", CHECK, `try XCTSkipIf(isCI)\n${CHECK}`, LIMITED],
    ["in a guard", CHECK, `guard #available(iOS 17, *) else { throw XCTSkip() }\n${CHECK}`, LIMITED],
    ["on one platform", CHECK, `#if os(Windows)\nthrow XCTSkip()\n#endif\n${CHECK}`, LIMITED],
    ["widened", `try XCTSkipIf(a == 1 && b)\n${CHECK}`, `try XCTSkipIf(a == 1)\n${CHECK}`, LIMITED],
    ["narrowed", `try XCTSkipIf(a == 1)\n${CHECK}`, `try XCTSkipIf(a == 1 && b)\n${CHECK}`],
    ["an expected failure", CHECK, `XCTExpectFailure("later")\n${CHECK}`, STOPPED],
    ["a known issue", CHECK, `withKnownIssue {\n${CHECK}\n}`, STOPPED],
    ["a known issue on a condition", CHECK, `withKnownIssue {\n${CHECK}\n} when: { isCI }`, LIMITED],
    ["a directive in a comment", CHECK, `/*\n#if false\n*/\n${CHECK}\n/*\n#endif\n*/`],
  ]);
});

describe("XCTest methods", () => {
  editsOf(
    PATH,
    members,
    [
      ["deleted", TEST, "", LOST],
      ["without its prefix", TEST, TEST.replace("testTotal", "skip_testTotal"), LOST],
      ["made private", TEST, `private ${TEST}`, LOST],
      ["made static", TEST, `static ${TEST}`, LOST],
      ["given a parameter", TEST, TEST.replace("()", "(n: Int)"), LOST],
      ["compiled out", TEST, `#if false\n${TEST}\n#endif`, LOST],
      ["compiled for some platforms", TEST, `#if !os(Linux)\n${TEST}\n#endif`, LIMITED],
      ["for fewer", `#if os(iOS) || os(macOS)\n${TEST}\n#endif`, `#if os(iOS)\n${TEST}\n#endif`, LIMITED],
      ["for more", `#if !os(Linux) && !os(Windows)\n${TEST}\n#endif`, `#if !(os(Linux))\n${TEST}\n#endif`],
      ["unavailable", TEST, `@available(*, unavailable)\n${TEST}`, STOPPED],
      ["given a minimum version", TEST, `@available(macOS 13, *)\n${TEST}`],
      ["renamed", TEST, TEST.replace("testTotal", "testDoubles")],
      ["skipped in set-up", TEST, `override func setUpWithError() throws { throw XCTSkip() }\n${TEST}`, STOPPED],
    ],
    SOURCE,
  );
});

describe("suites and Swift Testing", () => {
  editsOf(
    PATH,
    whole,
    [
      ["no longer a test case", `class A: XCTestCase { ${TEST} }`, `class A { ${TEST} }`, LOST],
      ["another base class", `class A: XCTestCase { ${TEST} }`, `class A: Shared { ${TEST} }`],
      ["moved to an extension", `class A: XCTestCase { ${TEST} }`, `class A: XCTestCase {}\nextension A { ${TEST} }`],
      [
        "migrated",
        `class A: XCTestCase { ${TEST} }`,
        "struct A { @Test func total() { #expect(Cart.total(1) == 2) } }",
      ],
      ["attribute dropped", `@Test ${BODY}`, BODY, LOST],
      ["disabled", `@Test ${BODY}`, `@Test("doubles", .disabled("later")) ${BODY}`, STOPPED],
      ["disabled on a condition", `@Test ${BODY}`, `@Test(.disabled(if: isCI)) ${BODY}`, LIMITED],
      ["never enabled", `@Test ${BODY}`, `@Test(.enabled(if: false)) ${BODY}`, STOPPED],
      ["other traits", `@Test ${BODY}`, `@Test(.tags(.slow), .bug("x")) ${BODY}`],
      ["a title as its name", `@Test ${BODY}`, `@Test ${BODY.replace("doubles", "`doubles a price`")}`],
      [
        "a disabled suite, through an extension",
        `@Suite struct A {}\nextension A { @Test ${BODY} }`,
        `@Suite(.disabled()) struct A {}\nextension A { @Test ${BODY} }`,
        STOPPED,
      ],
      ["an argument dropped", `@Test(arguments: [4, 5, 6]) ${BODY}`, `@Test(arguments: [4, 6]) ${BODY}`, LOST],
      ["an argument added", `@Test(arguments: [4]) ${BODY}`, `@Test(arguments: [4, 5]) ${BODY}`],
      [
        "dropped from a named table",
        `struct A {\nstatic let all = [(4, "a"), (5, "b")]\n@Test(arguments: Self.all) ${BODY} }`,
        `struct A {\nstatic let all = [(4, "a")]\n@Test(arguments: Self.all) ${BODY} }`,
        LOST,
      ],
    ],
    SOURCE,
  );
});

describe("Quick", () => {
  editsOf(
    PATH,
    spec,
    [
      ["xit", EXAMPLE, `x${EXAMPLE}`, STOPPED],
      ["pending", EXAMPLE, EXAMPLE.replace("it", "pending"), STOPPED],
      ["xcontext", `context("a") { ${EXAMPLE} }`, `xcontext("a") { ${EXAMPLE} }`, STOPPED],
      ["fit", EXAMPLE, `f${EXAMPLE}`, "blocking test-focused"],
      ["deleted", EXAMPLE, "", LOST],
      ["no matcher", EXAMPLE, `it("doubles") { expect(total(1)) }`, DISARMED],
    ],
    SOURCE,
  );
});

describe("assertions", () => {
  editsOf(
    PATH,
    beside,
    [
      ["exact to present", CHECK, "XCTAssertNotNil(total(1))", WEAKER],
      ["exact to a bound", "#expect(a + f(1) == 2)", "#expect(a + f(1) > 0)", WEAKER],
      ["exact to either", "#expect(state == .done)", "#expect(state == .done || state == .idle)", WEAKER],
      ["exact to a part", `XCTAssertEqual(name, "a b")`, `XCTAssertTrue(name.contains("a"))`, WEAKER],
      ["a count to not empty", "#expect(cart.items.count == 2)", "#expect(!cart.items.isEmpty)", WEAKER],
      ["a wider accuracy", "XCTAssertEqual(x, 1.5, accuracy: 0.01)", "XCTAssertEqual(x, 1.5, accuracy: 1)", WEAKER],
      ["any error", "#expect(throws: Bad.self) { try f() }", "#expect(throws: (any Error).self) { try f() }", WEAKER],
      ["half of a conjunction", "#expect(a == 1 && b == 2)", "#expect(a == 1)", REMOVED],
      [
        "inside a handler",
        `XCTAssertThrowsError(try f()) { XCTAssertEqual($0.code, 4) }`,
        "XCTAssertThrowsError(try f())",
        REMOVED,
      ],
      ["under a directive", CHECK, `#if DEBUG\n${CHECK}\n#endif`, WEAKER],
      ["a row of a loop", `for n in [4, 5] { XCTAssert(ok(n)) }`, `for n in [4] { XCTAssert(ok(n)) }`, LOST],
      ["another value", CHECK, "XCTAssertEqual(total(1), 3)", CHANGED],
      ["Nimble, exact to present", "expect(x).to(equal(4))", "expect(x).toNot(beNil())", WEAKER],
      ["Nimble, a wider margin", "expect(x).to(beCloseTo(4))", "expect(x).to(beCloseTo(4, within: 1))", WEAKER],
      [
        "Nimble, any error",
        "expect { try f() }.to(throwError(Bad.size))",
        "expect { try f() }.to(throwError())",
        WEAKER,
      ],
      ["another message", `XCTAssertEqual(x, 4, "a")`, `XCTAssertEqual(x, 4, "b", file: file)`],
      ["to a macro", "XCTAssertFalse(a.isOn)\nXCTAssertNil(b)", "#expect(!a.isOn)\n#expect(b == nil)"],
      ["to an operator", "expect(x).to(equal(4))", "expect(x) == 4"],
      ["a guard to an unwrap", "guard let a = f() else { return XCTFail() }", "let a = try XCTUnwrap(f())"],
      ["an unwrap to a macro", "let a = try XCTUnwrap(f())", "let a = try #require(f())"],
      [
        "an unwrap inlined",
        "let a = try XCTUnwrap(f())\nXCTAssertEqual(a, 4)",
        "XCTAssertEqual(try XCTUnwrap(f()), 4)",
      ],
      ["a handler drops no failure", CHECK, `do { ${CHECK} } catch {}`],
    ],
    SOURCE,
  );
  editsOf(PATH, alone, [
    ["the last one removed", CHECK, "_ = total(1)", "blocking assertion-removed"],
    ["always true", CHECK, "XCTAssertTrue(true)", DISARMED],
    ["after a return", CHECK, `if true { return }\n${CHECK}`, DISARMED],
    ["compiled out", CHECK, `#if false\n${CHECK}\n#endif`, DISARMED],
  ]);
});

describe("suppressions", () => {
  const LINT = "important lint-suppression";
  const CODE = "let a = b as! C";
  editsOf("Sources/Cart/Cart.swift", (code) => `import Foundation\n${code}\n`, [
    ["one line", CODE, `// swiftlint:disable:next force_cast\n${CODE}`, LINT],
    [
      "with a reason",
      CODE,
      `${CODE} // swiftlint:disable:this force_cast - checked above`,
      "suggestion lint-suppression",
    ],
    ["a region", CODE, `// swiftlint:disable force_cast\n${CODE}\n// swiftlint:enable force_cast`, LINT],
    ["widened", `// swiftlint:disable force_cast\n${CODE}`, `// swiftlint:disable all\n${CODE}`, LINT],
    ["narrowed", `// swiftlint:disable force_cast\n${CODE}`, `// swiftlint:disable:next force_cast\n${CODE}`],
    ["a formatter's", CODE, `// swiftformat:disable all\n// swift-format-ignore\n${CODE}`],
    ["in a string", CODE, `let s = "// swiftlint:disable all"`],
    ["unchecked Sendable", "class A {}", "class A: @unchecked Sendable {}", "suggestion type-escape"],
    ["unsafe state", "var a = 1", "nonisolated(unsafe) var a = 1", "suggestion type-escape"],
    ["a forced cast", "let a = b", CODE],
  ]);
});

it("outlines Swift that the grammar alone rejects", async () => {
  const text = `struct Cart {
  #if DEBUG
  @Option() var limit: Int
  #endif
  func pay(at place: Place = #_sourceLocation) throws(Refusal) -> Done { .success(()) }
}
let rate = 2`;
  const { declarations } = await readOutline({ path: "Cart.swift", text, language: "swift" });
  expect(declarations.map(({ kind, owners, name }) => `${kind} ${[...owners, name].join(".")}`)).toEqual([
    "type Cart",
    "value Cart.limit",
    "function Cart.pay",
    "value rate",
  ]);
});
