import { vocabulary } from "../../vocabulary";

/**
 * What follows `assert` in unittest, nose, numpy.testing, pandas.testing and torch.testing, in lower case and without
 * underscores. Equality in any order ranks with "close to": below equal, above contains.
 */
export const ASSERT = vocabulary({
  equal: `equal equals is listequal dictequal setequal tupleequal sequenceequal multilineequal arrayequal stringequal
    frameequal seriesequal indexequal jsonequal`,
  "!equal": "notequal notequals isnot",
  approx: "almostequal almostequals arrayalmostequal approxequal allclose close countequal itemsequal",
  "!approx": "notalmostequal",
  contains: "in regex regexpmatches startswith endswith dictcontainssubset hasattr",
  "!contains": "notin notregex notregexpmatches notstartswith notendswith nothasattr",
  "<": "less arrayless",
  "<=": "lessequal",
  ">": "greater",
  ">=": "greaterequal",
  type: "isinstance",
  "!type": "notisinstance",
  truthy: "true",
  "!truthy": "false",
  null: "isnone",
  "!null": "isnotnone",
  throws: "raises raisesregex raisesregexp raisesmessage warns warnsregex warnsmessage",
  other: "logs nologs numqueries",
});

/** Methods of `unittest.mock`'s objects. */
export const MOCK = vocabulary({
  called: "assert_called assert_awaited",
  "!called": "assert_not_called assert_not_awaited",
  "called-once": "assert_called_once assert_awaited_once",
  "called-with": `assert_called_with assert_called_once_with assert_any_call assert_has_calls assert_awaited_with
    assert_awaited_once_with assert_any_await assert_has_awaits`,
});
