import type { Claim } from "../../language";
import { vocabulary } from "../../vocabulary";

/** Functions of testify, gotest.tools, `is` and their look-alikes. */
export const ASSERT = vocabulary({
  equal: `Equal Equals Eq DeepEqual EqualValues Exactly Same EqualExportedValues JSONEq YAMLEq ElementsMatch EqualError
    ErrorIs`,
  "!equal": "NotEqual NotEq NotEqualValues NotSame NotElementsMatch NotErrorIs",
  approx: "InDelta InEpsilon InDeltaSlice InEpsilonSlice InDeltaMapValues WithinDuration",
  contains: "Contains Subset Regexp ErrorContains",
  "!contains": "NotContains NotSubset NotRegexp",
  "<": "Less",
  "<=": "LessOrEqual",
  ">": "Greater",
  ">=": "GreaterOrEqual",
  type: "IsType Implements ErrorAs ErrorType",
  truthy: "Assert Check NotZero",
  true: "True",
  false: "False",
  null: "Nil",
  "!null": "NotNil",
  length: "Len",
  empty: "Empty",
  "!empty": "NotEmpty",
  throws: "Panics PanicsWithValue PanicsWithError",
  "no-error": "NoError NilError NoErr NotPanics",
  "!no-error": "Error",
  fail: "Fail FailNow",
});

/** testify's other assertions, which are told from a suite's own methods by name. */
export const OTHER_ASSERT =
  /^(Zero|Positive|Negative|Condition|Eventually(WithT)?|Never|WithinRange|(No)?(File|Dir)Exists|Is(Non)?(In|De)creasing|HTTP\w+)$/;

/** testify's functions that take the expected value first. */
export const EXPECTED_FIRST =
  /^(Not)?(Equal(Values|ExportedValues)?|Exactly|Same|(JSON|YAML)Eq|ElementsMatch|In(Delta|Epsilon)\w*|WithinDuration|Regexp|IsType|Implements|PanicsWith\w+)$/;

/** Gomega's matchers, and the checkers of gocheck, quicktest and GoConvey. */
export const MATCHER = vocabulary({
  equal: `Equal Equals DeepEquals CmpEquals BeEquivalentTo BeIdenticalTo BeComparableTo MatchJSON MatchYAML MatchXML
    ConsistOf HaveExactElements MatchError ErrorIs Resemble`,
  approx: "AlmostEqual",
  contains: `ContainSubstring ContainElement ContainElements Contain Contains HavePrefix HaveSuffix StartWith EndWith
    MatchRegexp Matches ErrorMatches HaveKey HaveKeyWithValue HaveField`,
  "one-of": "BeElementOf BeKeyOf BeIn",
  "<": "BeLessThan",
  ">": "BeGreaterThan",
  type: "BeAssignableToTypeOf FitsTypeOf HaveSameTypeAs ErrorAs",
  true: "BeTrue IsTrue BeTrueBecause",
  false: "BeFalse IsFalse BeFalseBecause",
  null: "BeNil IsNil",
  "!null": "NotNil IsNotNil",
  length: "HaveLen HasLen HaveLength",
  empty: "BeEmpty",
  throws: "Panic PanicWith Panics PanicMatches",
  "no-error": "Succeed",
  "!no-error": "HaveOccurred BeError",
});

/** Comparing in any order accepts more than `Equal` does. */
export function exactnessOf(name: string): Claim["exactness"] {
  if (/^(ElementsMatch|ConsistOf)$/.test(name)) return "loose";
  return /^((Deep)?Equal|HaveExactElements)$/.test(name) ? "strict" : undefined;
}

/** The methods of testify's mocks that verify calls. */
export const MOCK = vocabulary({
  "called-with": "AssertCalled",
  "!called-with": "AssertNotCalled",
  "called-times": "AssertNumberOfCalls",
  other: "AssertExpectations",
});
