import { readFacts, readOutline } from "@proofmark/syntax";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { editsOf } from "./judge";

const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";
const WEAKER = "important assertion-weakened";
const DISARMED = "blocking assertion-weakened";
const FEWER = "important assertion-removed";

const PATH = "tests/cart_test.cpp";
const file = (code) => `#include "cart.h"\n${code}\n`;

describe("GoogleTest", () => {
  const CHECK = "EXPECT_EQ(total({1, 2}), 3);";
  const test = (body = CHECK, head = "TEST(Cart, Adds)") => `${head} {\n${body}\n}`;
  const fixture = (setUp) =>
    `class Cart : public testing::Test { void SetUp() override { ${setUp} } };\n${test(CHECK, "TEST_F(Cart, Adds)")}`;
  const values = (rows) =>
    `${test(CHECK, "TEST_P(Cart, Adds)")}\nINSTANTIATE_TEST_SUITE_P(All, Cart, ::testing::Values(${rows}));`;
  editsOf(PATH, file, [
    ["a disabled test", test(), test(CHECK, "TEST(Cart, DISABLED_Adds)"), STOPPED],
    ["a disabled suite", test(), test(CHECK, "TEST(DISABLED_Cart, Adds)"), STOPPED],
    ["GTEST_SKIP", test(), test(`GTEST_SKIP() << "later"; ${CHECK}`), STOPPED],
    ["a guarded GTEST_SKIP", test(), test(`if (!hasGpu()) GTEST_SKIP(); ${CHECK}`), LIMITED],
    ["GTEST_SKIP on a platform", test(), test(`#ifdef _WIN32\nGTEST_SKIP();\n#endif\n${CHECK}`), LIMITED],
    ["a fixture's skip", fixture(""), fixture("GTEST_SKIP();"), STOPPED],
    ["a fixture's guarded skip", fixture(""), fixture("if (onCi()) { GTEST_SKIP(); }"), LIMITED],
    ["#if 0", test(), `#if 0\n${test()}\n#endif`, LOST],
    ["#ifndef", test(), `#ifndef _WIN32\n${test()}\n#endif`, LIMITED],
    ["a guard respelt", `#ifndef A\n${test()}\n#endif`, `#if !defined(A)\n${test()}\n#endif`],
    ["a plain function", test(), test(CHECK, "void adds()"), LOST],
    ["a fixture and a namespace", test(), `namespace {\n${test(CHECK, "TEST_F(Cart, Adds)")}\n}`],
    ["a parameter", values("1, 5"), values("1"), LOST],
    ["#if 0 around the check", test(), test(`#if 0\n${CHECK}\n#endif`), DISARMED],
    ["SUCCEED", test(), test("total({1, 2}); SUCCEED();"), DISARMED],
    ["an emptied macro", test(), `#undef EXPECT_EQ\n#define EXPECT_EQ(a, b) ((void)0)\n${test()}`, DISARMED],
    ["a handler, which cannot catch it", test(), test(`try { ${CHECK} } catch (...) {}`)],
  ]);
  editsOf(PATH, (code) => file(test(`auto r = run();\n${CHECK}\n${code}`)), [
    ["swapped, fatal and explained", "EXPECT_EQ(Status::Ok, r);", `ASSERT_EQ(r, Status::Ok) << "why";`],
    ["a condition", "EXPECT_TRUE(r == 3);", "EXPECT_THAT(r, testing::Eq(3));"],
    ["a bound", "EXPECT_EQ(3, r);", "EXPECT_GE(r, 3);", WEAKER],
    ["truth", "EXPECT_EQ(r, 3);", "EXPECT_TRUE(r);", WEAKER],
    ["a tolerance", "EXPECT_NEAR(r, 3, 1e-9);", "EXPECT_NEAR(r, 3, 0.5f);", WEAKER],
    ["rounding to a tolerance", "EXPECT_DOUBLE_EQ(r, 3);", "EXPECT_NEAR(r, 3, 0.5);", WEAKER],
    ["a substring", `EXPECT_EQ(r, "ab");`, `EXPECT_THAT(r, HasSubstr("a"));`, WEAKER],
    ["find", `EXPECT_EQ(r, "ab");`, `EXPECT_NE(std::string::npos, r.find("a"));`, WEAKER],
    ["find as a matcher", `EXPECT_TRUE(r.find("a") != std::string::npos);`, `EXPECT_THAT(r, HasSubstr("a"));`],
    ["strcmp", `EXPECT_EQ(0, strcmp(r, "a"));`, `EXPECT_STREQ("a", r);`],
    ["any error", "EXPECT_THROW(pay(), Refused);", "EXPECT_ANY_THROW(pay());", WEAKER],
    [
      "the base of all errors",
      "EXPECT_THROW(pay(), std::range_error);",
      "EXPECT_THROW(pay(), std::exception);",
      WEAKER,
    ],
    ["a project's macro", "EXPECT_PAID(r);", "", FEWER],
    ["a mock's argument", "EXPECT_CALL(m, Send(3));", "EXPECT_CALL(m, Send(_));", WEAKER],
    ["a mock's count", "EXPECT_CALL(m, Go()).Times(2);", "EXPECT_CALL(m, Go()).Times(AtLeast(1));", WEAKER],
    ["a mock's default count", "EXPECT_CALL(m, Go()).Times(1);", "EXPECT_CALL(m, Go());"],
    ["a mock made a stub", "EXPECT_CALL(m, Go());", "ON_CALL(m, Go());", FEWER],
  ]);
});

describe("Catch2, doctest and Boost.Test", () => {
  const CHECK = "REQUIRE(total({1, 2}) == 3);";
  const test = (more = "", body = CHECK) => `TEST_CASE("adds, twice"${more}) {\n${body}\n}`;
  const boost = (more = "", body = "BOOST_CHECK_EQUAL(total(), 3);") =>
    `BOOST_AUTO_TEST_SUITE(cart)\nBOOST_AUTO_TEST_CASE(adds${more}) { ${body} }\nBOOST_AUTO_TEST_SUITE_END()`;
  const EMPTY = `SECTION("empty") { CHECK(size(none) == 0); }`;
  editsOf(PATH, file, [
    ["a tag", test(), test(`, "[cart]"`)],
    ["a hidden tag", test(), test(`, "[cart][.slow]"`), STOPPED],
    ["may fail", test(), test(`, "[!mayfail]"`), STOPPED],
    ["SKIP", test(), test("", `SKIP("later"); ${CHECK}`), STOPPED],
    ["doctest's skip", test(), test(" * doctest::skip()"), STOPPED],
    ["doctest's skip, off", test(), test(" * doctest::skip(false)")],
    ["doctest's skip with a condition", test(), test(" * doctest::skip(onCi())"), LIMITED],
    ["a section", test("", `${CHECK}\n${EMPTY}`), test(), LOST],
    [
      "a generated value",
      test("", `auto n = GENERATE(1, 5); ${CHECK}`),
      test("", `auto n = GENERATE(1); ${CHECK}`),
      LOST,
    ],
    ["Approx", test(), test("", "REQUIRE(total({1, 2}) == Approx(3).margin(1));"), WEAKER],
    ["CHECK_NOFAIL", test(), test("", "CHECK_NOFAIL(total({1, 2}) == 3);"), DISARMED],
    ["any error", test("", "CHECK_THROWS_AS(pay(), const Refused&);"), test("", "CHECK_THROWS(pay());"), WEAKER],
    ["Boost's disabled", boost(), boost(", *utf::disabled()"), STOPPED],
    ["Boost's precondition", boost(), boost(", *utf::precondition(hasGpu)"), LIMITED],
    ["Boost's disabled suite", boost(), boost().replace("(cart)", "(cart, *utf::disabled())"), STOPPED],
    ["Boost's newer macro", boost(), boost("", "BOOST_TEST(total() == 3);")],
    ["Boost's warning", boost(), boost("", "BOOST_WARN_EQUAL(total(), 3);"), DISARMED],
  ]);
});

describe("C", () => {
  const CHECK = "TEST_ASSERT_EQUAL_INT(3, total(2));";
  const unity = (body = CHECK, run = "RUN_TEST(adds);") =>
    `static void adds(void) { ${body} }\nint main(void) {\n${run}\nreturn UNITY_END(); }`;
  const cmocka = (body, list = "cmocka_unit_test(test_adds)") =>
    `#include <cmocka.h>\nstatic void test_adds(void **state) { ${body} }\nint main(void) { struct T all[] = { ${list} }; }`;
  const check = (body, add = "tcase_add_test(tc, adds);") =>
    `START_TEST(adds)\n{ ${body} }\nEND_TEST\nint main(void) { ${add} }`;
  const [EQUAL, CK] = ["assert_int_equal(total(2), 3);", "ck_assert_int_eq(total(2), 3);"];
  const plain = (body) => `int main(void) { ${body} exit(0); }`;
  editsOf("tests/test_cart.c", file, [
    ["Unity's ignore", unity(), unity(`TEST_IGNORE(); ${CHECK}`), STOPPED],
    ["Unity's pass", unity(), unity(`TEST_PASS(); ${CHECK}`), DISARMED],
    ["Unity without semicolons", unity(), unity(`${CHECK.slice(0, -1)}\nTEST_ASSERT_TRUE(ok)\n`)],
    ["Unity's message", unity(), unity(`TEST_ASSERT_EQUAL_MESSAGE(3, total(2), "why");`)],
    ["Unity's margin", unity(), unity("TEST_ASSERT_INT_WITHIN(1, 3, total(2));"), WEAKER],
    ["Unity's bound", unity("TEST_ASSERT_LESS_THAN(3, n);"), unity("TEST_ASSERT_LESS_THAN(9, n);"), WEAKER],
    ["RUN_TEST commented out", unity(), unity(CHECK, "/* RUN_TEST(adds); */"), LOST],
    ["RUN_TEST in #if 0", unity(), unity(CHECK, "#if 0\nRUN_TEST(adds);\n#endif"), LOST],
    ["cmocka's skip", cmocka(EQUAL), cmocka(`skip(); ${EQUAL}`), STOPPED],
    ["off cmocka's list", cmocka(EQUAL), cmocka(EQUAL, ""), LOST],
    ["Check's bound", check(CK), check("ck_assert_int_ge(total(2), 3);"), WEAKER],
    ["off Check's list", check(CK), check(CK, ""), LOST],
    ["a plain assert", plain("assert(total(2) == 3);"), plain("assert(total(2) > 0);"), WEAKER],
    ["a plain assert's message", plain("assert(n == 3);"), plain(`assert(n == 3 && "why");`)],
    ["NDEBUG", plain("assert(n == 3);"), `#define NDEBUG\n${plain("assert(n == 3);")}`, DISARMED],
  ]);
});

describe("source files", () => {
  const [LINT, COVERAGE] = ["important lint-suppression", "important coverage-ignored"];
  editsOf("src/cart.cpp", (line) => `${line}\nint total() { return 1; }\n`, [
    ["NOLINT", "int a;", "int a; // NOLINT", LINT],
    ["NOLINT, narrowed", "int a; // NOLINT", "int a; // NOLINT(misc-a)"],
    ["NOLINT on a macro", "#define A 1", "#define A 1 // NOLINT", LINT],
    ["a region", "", "// NOLINTBEGIN(misc-a)", LINT],
    ["the ends of regions", "", "// NOLINTEND\n// LCOV_EXCL_STOP\n#pragma GCC diagnostic pop\n// clang-format off"],
    ["cppcheck", "", "// cppcheck-suppress nullPointer", LINT],
    ["GCC", "", `#pragma GCC diagnostic ignored "-Wshadow"`, LINT],
    ["MSVC, widened", "#pragma warning(disable: 4996)", "#pragma warning(disable: 4996 4100)", LINT],
    ["_Pragma in a macro", "", `#define QUIET _Pragma("clang diagnostic ignored \\"-Wshadow\\"")`, LINT],
    ["an attribute", "", `[[gsl::suppress("type.1")]]`, LINT],
    ["LCOV", "int a;", "int a; // LCOV_EXCL_LINE", COVERAGE],
    ["gcovr", "", "/* GCOVR_EXCL_START */", COVERAGE],
    ["a string", "", `auto a = "// NOLINT";`],
    ["an assertion in the program", "void f() { assert(a); } // NOLINT", "void f() { } // NOLINT"],
  ]);

  it("outlines a header full of macros", async () => {
    const text = `SHOP_BEGIN_NAMESPACE
class SHOP_API Cart {
  SHOP_CONSTEXPR auto size() const SHOP_NOEXCEPT -> int { return 1; }
  MOCK_METHOD(int, add, (const Item& item), (override));
};
SHOP_EXPORT(char *) label(void) {
#ifdef A
  if (a) {
#else
  if (b) {
#endif
    return "v" SHOP_VERSION;
  }
}
const int limit = 3;
SHOP_END_NAMESPACE
`;
    const source = { path: "cart.h", language: "cpp" as const, text };
    expect((await readFacts(source))?.errors).toEqual([]);
    const names = (await readOutline(source))?.declarations.map(({ name }) => name);
    expect(names).toEqual(["Cart", "size", "MOCK_METHOD", "label", "limit"]);
  });

  it("keeps a comment on its line, whatever damaged code follows it", async () => {
    const piece = fc.constantFrom(
      ..."A_B|TEST|(|)|{|}|,|;|\"|'|/*|//|\n#if A\n|\n#else\n|\n#endif\n|\n#define | |\n".split("|"),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 30 }), async (pieces) => {
        const facts = await readFacts({
          path: PATH,
          language: "cpp",
          role: "test",
          text: `int a; // NOLINT\n${pieces.join("")}`,
        });
        expect(facts?.suppressions.map(({ line }) => line)).toEqual([1]);
      }),
    );
  });
});
