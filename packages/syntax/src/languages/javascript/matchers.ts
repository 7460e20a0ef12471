import { vocabulary } from "../../vocabulary";

/** What follows `expect(x)` in Jest, Vitest, Jasmine, Playwright and Testing Library. */
export const JEST = vocabulary({
  equal: "toBe toEqual toStrictEqual",
  snapshot: "toMatchSnapshot toMatchInlineSnapshot toMatchFileSnapshot",
  approx: "toBeCloseTo",
  contains:
    "toContain toContainEqual toMatch toMatchObject toInclude toStartWith toEndWith toContainText toContainClass",
  "one-of": "toBeOneOf",
  "<": "toBeLessThan",
  "<=": "toBeLessThanOrEqual",
  ">": "toBeGreaterThan",
  ">=": "toBeGreaterThanOrEqual",
  type: "toBeInstanceOf toBeTypeOf toBeArray toBeString toBeNumber toBeFunction toBeObject",
  truthy: "toBeTruthy toBeVisible toBeAttached toBeInTheDocument",
  "!truthy": "toBeFalsy toBeHidden",
  true: "toBeTrue",
  false: "toBeFalse",
  null: "toBeNull toBeUndefined toBeNil toBeNullable",
  "!null": "toBeDefined",
  length: "toHaveLength toHaveSize toHaveCount",
  empty: "toBeEmpty",
  called: "toHaveBeenCalled toBeCalled",
  "called-once": "toHaveBeenCalledOnce",
  "called-times": "toHaveBeenCalledTimes toBeCalledTimes",
  "called-with": `toHaveBeenCalledWith toBeCalledWith toHaveBeenLastCalledWith lastCalledWith toHaveBeenNthCalledWith
    nthCalledWith toHaveBeenCalledExactlyOnceWith toHaveBeenCalledOnceWith`,
  throws: "toThrow toThrowError toThrowErrorMatchingSnapshot toThrowErrorMatchingInlineSnapshot",
});

/** Playwright's, which compare exactly with a string and loosely with a pattern. */
export const TEXT_MATCHER = /^toHave(Text|URL|Title|Value|Class)$/;

/** Playwright's, which retry and so must be awaited. */
export const RETRYING_MATCHER =
  /^to(Be(Visible|Hidden|Attached|Checked|Enabled|Disabled|Focused)|Have(Text|URL|Title|Value|Count|Screenshot)|ContainText|Pass)$/;

/** The words of Chai's and should.js's chains that assert. */
export const CHAI = vocabulary({
  equal: "equal equals eq eql eqls exactly deepEqual members",
  approx: "closeTo approximately",
  contains: "include includes contain contains match matches string keys key containEql startWith endWith property",
  "one-of": "oneOf within",
  "<": "below lt lessThan",
  "<=": "most lte",
  ">": "above gt greaterThan",
  ">=": "least gte",
  type: "a an instanceof instanceOf",
  truthy: "ok",
  true: "true",
  false: "false",
  null: "null undefined",
  "!null": "exist",
  length: "length lengthOf",
  empty: "empty",
  called: "called",
  "called-once": "calledOnce",
  "called-times": "callCount",
  "called-with": "calledWith calledOnceWith calledWithExactly",
  throws: "throw throws rejected rejectedWith",
});

/** Functions of `assert` in Node, Chai and QUnit, and of the `t` of node:test, tap, tape and AVA. */
export const ASSERT = vocabulary({
  equal: `equal equals strictEqual strictEquals deepEqual deepEquals deepStrictEqual is same strictSame deepIs propEqual
    sameMembers sameDeepMembers looseEqual deepLooseEqual`,
  "!equal": "notEqual notStrictEqual notDeepEqual notDeepStrictEqual not notSame strictNotSame isNot",
  snapshot: "snapshot matchSnapshot fileSnapshot",
  approx: "closeTo approximately almostEquals",
  contains: `match regex like has hasStrict include includes deepInclude includeMembers property containsAllKeys
    partialDeepStrictEqual stringIncludes objectMatch arrayIncludes`,
  "!contains": "doesNotMatch notMatch notRegex notInclude notProperty notHas",
  "one-of": "oneOf",
  "<": "isBelow",
  "<=": "isAtMost",
  ">": "isAbove",
  ">=": "isAtLeast",
  type: "type typeOf instanceOf isArray isString isNumber isFunction isObject isBoolean",
  truthy: "ok assert truthy isOk",
  "!truthy": "notOk falsy isNotOk",
  true: "true isTrue",
  false: "false isFalse",
  null: "isNull isUndefined notExists",
  "!null": "isNotNull isDefined exists",
  length: "lengthOf",
  empty: "isEmpty",
  "!empty": "isNotEmpty",
  called: "called",
  "!called": "notCalled",
  "called-once": "calledOnce",
  "called-times": "callCount",
  "called-with": "calledWith calledWithExactly calledOnceWithExactly",
  throws: "throws throw rejects throwsAsync isRejected",
  "no-error": "ifError error doesNotThrow doesNotReject notThrows notThrowsAsync resolves",
  fail: "fail unreachable",
});
