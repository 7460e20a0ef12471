import { type Vocabulary, vocabulary } from "../../vocabulary";

/** Macros of the standard library, insta, snapbox, approx, claims, more-asserts, tokio-test and proptest. */
const LIBRARIES = vocabulary({
  true: "assert debug_assert prop_assert",
  equal: `assert_eq debug_assert_eq prop_assert_eq assert_str_eq assert_json_eq assert_data_eq assert_ok_eq assert_err_eq
    assert_some_eq assert_ready_eq`,
  "!equal": "assert_ne debug_assert_ne prop_assert_ne",
  snapshot: `assert_snapshot assert_debug_snapshot assert_display_snapshot assert_json_snapshot assert_yaml_snapshot
    assert_ron_snapshot assert_toml_snapshot assert_csv_snapshot assert_compact_json_snapshot
    assert_compact_debug_snapshot`,
  approx: "assert_approx_eq assert_abs_diff_eq assert_relative_eq assert_ulps_eq",
  contains: "assert_contains",
  "<": "assert_lt",
  "<=": "assert_le",
  ">": "assert_gt",
  ">=": "assert_ge",
  null: "assert_none",
  "!null": "assert_some",
  "no-error": "assert_ok",
  "!no-error": "assert_err",
});

/** Projects wrap `assert_eq!` to print a better difference, and keep the `eq` in the name. */
const OWN_EQUALITY = /^(assert_(\w+_)?eq(ual)?(_\w+)?|eq(nice\w*)?)$/;
const NOT_OF_VALUES = /_(not|size|align|type|float|approx)(_|$)/;

export const ASSERT: Vocabulary = (name) =>
  LIBRARIES(OWN_EQUALITY.test(name) && !NOT_OF_VALUES.test(name) && !LIBRARIES(name) ? "assert_eq" : name);

/** Macros whose second argument is a pattern. */
export const TAKES_PATTERN = /^((debug_)?assert_)?matches$/;
