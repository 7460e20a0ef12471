import { describe } from "vitest";
import { editsOf } from "./judge";

const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";
const WEAKER = "important assertion-weakened";
const FEWER = "important assertion-removed";
const LINT = "important lint-suppression";

const PATH = "Tests/CartTests.m";

describe("XCTest and OCMock", () => {
  const CHECK = "XCTAssertEqual([cart totalOf:2], 3);";
  const method = (body = CHECK, head = "- (void)testAdds") => `${head} {\n${body}\n}`;
  const file = (methods) => `@interface CartTests : XCTestCase\n@end\n@implementation CartTests\n${methods}\n@end\n`;
  editsOf(PATH, file, [
    ["XCTSkip", method(), method(`XCTSkip(@"later"); ${CHECK}`), STOPPED],
    ["XCTSkipIf(YES)", method(), method(`XCTSkipIf(YES); ${CHECK}`), STOPPED],
    ["XCTSkipUnless", method(), method(`XCTSkipUnless(online, @"needs it"); ${CHECK}`), LIMITED],
    ["an expected failure", method(), method(`XCTExpectFailure(@"later"); ${CHECK}`), STOPPED],
    ["a skip in setUp", method(), `${method("XCTSkip();", "- (void)setUp")}\n${method()}`, STOPPED],
    ["a platform", method(), `#if TARGET_OS_IOS\n${method()}\n#endif`, LIMITED],
    ["#if 0", method(), `#if 0\n${method()}\n#endif`, LOST],
    ["a lost prefix", method(), method(CHECK, "- (void)_testAdds"), LOST],
    ["a class method", method(), method(CHECK, "+ (void)testAdds"), LOST],
    ["a rename", method(), method(CHECK, "- (void)testSumsPrices")],
    ["a helper", method(), `${method(CHECK, "- (void)look:(id)cart")}\n${method("[self look:cart];")}`],
    ["a row", method(`for (id n in @[@1, @5]) { ${CHECK} }`), method(`for (id n in @[@1]) { ${CHECK} }`), LOST],
  ]);
  editsOf(PATH, (code) => file(method(`${CHECK}\n${code}`)), [
    ["not nil", `XCTAssertEqualObjects(r, @"a");`, "XCTAssertNotNil(r);", WEAKER],
    ["isEqualToString", `XCTAssertTrue([r isEqualToString:@"a"]);`, `XCTAssertEqualObjects(r, @"a", @"why");`],
    ["a prefix", `XCTAssertEqualObjects(r, @"ab");`, `XCTAssert([r hasPrefix:@"a"]);`, WEAKER],
    ["accuracy", "XCTAssertEqualWithAccuracy(r, 3, 0.1);", "XCTAssertEqualWithAccuracy(r, 3, 1);", WEAKER],
    ["any exception", "XCTAssertThrowsSpecific([r pay], Refused);", "XCTAssertThrows([r pay]);", WEAKER],
    ["in a block", "[r load:^(id a) { XCTAssertNil(a); }];", "[r load:^(id a) { }];", FEWER],
    ["a verification", "OCMVerify([m send:3]);", "OCMVerify([m send:[OCMArg any]]);", WEAKER],
    ["a count", "OCMVerify(times(2), [m go]);", "OCMVerify([m go]);", WEAKER],
    ["an expectation made a stub", "[[m expect] go];", "[[m stub] go];", FEWER],
    ["verify all", "OCMVerifyAll(m);", "", FEWER],
  ]);
});

describe("Specta, Expecta and Kiwi", () => {
  const spec = (word = "it", body = "expect([cart total]).to.equal(3);") => `${word}(@"adds", ^{ ${body} });`;
  editsOf(PATH, (code) => `SpecBegin(Cart)\ndescribe(@"cart", ^{\n${code}\n});\nSpecEnd\n`, [
    ["xit", spec(), spec("xit"), STOPPED],
    ["fit", spec(), spec("fit"), "blocking test-focused"],
    ["Expecta", spec(), spec("it", "expect([cart total]).notTo.beNil();"), WEAKER],
    [
      "Kiwi",
      spec("it", "[[theValue(n) should] equal:theValue(3)];"),
      spec("it", "[[theValue(n) should] beGreaterThan:@0];"),
      WEAKER,
    ],
  ]);
});

describe("suppressions", () => {
  const file = (line) =>
    `NS_ASSUME_NONNULL_BEGIN\ntypedef NS_ENUM(NSInteger, State) { StateOpen };\n@implementation Cart\n- (void)pay API_AVAILABLE(ios(10)) {\n${line}\n}\n@end\nNS_ASSUME_NONNULL_END\n`;
  editsOf("Sources/Cart.m", file, [
    ["a pragma", "", `#pragma clang diagnostic ignored "-Wdeprecated-declarations"`, LINT],
    ["a mark", "", "#pragma mark - No diagnostic here"],
    ["OCLint's comment", "int a;", "int a; //!OCLINT", LINT],
    [
      "OCLint's annotation",
      "int a;",
      `int a __attribute__((annotate("oclint:suppress[unused local variable]")));`,
      LINT,
    ],
  ]);
});
