import { vocabulary } from "../../vocabulary";

/** How each framework starts its assertions: GoogleTest, Catch2 and doctest, Boost, Unity, CUnit, Check, GLib, cmocka. */
export const PREFIX =
  /^(?:(?:GTEST_)?(?:EXPECT|ASSERT)|(?:CATCH_|DOCTEST_|BOOST_|STATIC_)?(?:CHECK|REQUIRE)|BOOST_TEST(?:_CHECK|_REQUIRE|(?=_(?:EQ|NE|NOT|[LG][TE]|THROWS)$)|$)|(?:TEST|CU|CPPUNIT)_ASSERT|(?:ck|g|cr|mu)_assert|cr_expect|assert(?=$|_(?:true|false|null|non_null|in_range|in_set|(?:u?int|ptr|string|memory|float|double)_(?:not_)?equal)$))(?:_|$)/;

/** Words that only say which type is compared, or that a message follows. */
export const QUALIFIER =
  /^(U?INT\d*|HEX\d*|CHAR|SIZE|T|P?STR|STRING|PTR|MEM|MEMORY|ARRAY|FLOAT|L?DOUBLE|UNARY|MESSAGE|MSG|FATAL|COLLECTIONS|TO|IS)$/;

/** The rest of an assertion's name, in upper case and without qualifiers. */
export const CHECKS = vocabulary({
  equal: "EQ EQUAL EQUALS STREQ STRCASEEQ",
  "!equal": "NE NOT_EQUAL NOT_EQUALS NEQ STRNE STRCASENE",
  approx: "NEAR CLOSE CLOSE_FRACTION WITHIN EQ_TOL",
  "one-of": "IN_RANGE IN_SET",
  "<": "LT LESS_THAN",
  "<=": "LE LEQ LESS_OR_EQUAL",
  ">": "GT GREATER_THAN",
  ">=": "GE GEQ GREATER_OR_EQUAL",
  truthy: "TRUE",
  "!truthy": "FALSE NOT UNLESS",
  null: "NULL",
  "!null": "NOT_NULL NON_NULL NONNULL",
  empty: "EMPTY",
  "!empty": "NOT_EMPTY",
  throws: `THROW THROWS ANY_THROW THROWS_AS THROWS_WITH THROWS_WITH_AS THROWS_MATCHES THROW_WITH EXCEPTION DEATH
    DEBUG_DEATH DEATH_IF_SUPPORTED EXIT`,
  "no-error": "NO_THROW NOTHROW NO_ERROR OK",
});

/** GoogleMock's and Catch2's matchers. */
export const MATCHERS = vocabulary({
  equal:
    "Eq StrEq DoubleEq FloatEq ElementsAre ElementsAreArray ContainerEq UnorderedElementsAre UnorderedElementsAreArray Equals RangeEquals UnorderedEquals",
  "!equal": "Ne StrNe",
  approx: "DoubleNear FloatNear WithinAbs WithinRel WithinULP",
  contains:
    "HasSubstr StartsWith EndsWith Contains ContainsRegex MatchesRegex IsSupersetOf ContainsSubstring VectorContains Matches",
  "one-of": "AnyOf AnyOfArray",
  "<": "Lt",
  "<=": "Le",
  ">": "Gt",
  ">=": "Ge",
  type: "A An",
  truthy: "IsTrue",
  "!truthy": "IsFalse",
  null: "IsNull",
  "!null": "NotNull",
  length: "SizeIs",
  empty: "IsEmpty",
});

export const FAILS =
  /^((GTEST_|CATCH_|DOCTEST_|BOOST_|TEST_|CU_|CPPUNIT_)?FAIL(_CHECK|_MESSAGE)?|ADD_FAILURE(_AT)?|BOOST_ERROR|ck_abort(_msg)?|fail_msg|g_assert_not_reached)$/;

/** They report at most a warning. */
export const NEVER_FAILS =
  /^((GTEST_)?SUCCEED|CHECK_NOFAIL|(BOOST_|DOCTEST_)?WARN_(EQ|EQUAL|NE|[LG][TE]|FALSE|THROWS\w*)|BOOST_(TEST_)?WARN)$/;
