import { vocabulary } from "../../vocabulary";

/** RSpec's matchers. Equality in any order ranks with "close to": below equal, above contains. */
export const RSPEC = vocabulary({
  equal: "eq eql equal be be_eql be_equal have_http_status",
  snapshot: "match_snapshot",
  approx: "match_array contain_exactly",
  contains: `include be_include match start_with end_with be_start_with be_end_with cover have_key have_value be_key
    be_has_key have_attributes have_content have_text`,
  "one-of": "be_in",
  type: "be_a be_an be_kind_of be_a_kind_of be_instance_of be_an_instance_of respond_to",
  truthy: "be_truthy be_true",
  "!truthy": "be_falsey be_falsy be_false",
  throws: "raise_error raise_exception throw_symbol",
});

/** Methods that ask a question, which RSpec also spells as `be_empty` and Minitest as `:empty?`. */
export const PREDICATE = vocabulary({
  null: "nil?",
  empty: "empty? blank?",
  "!empty": "present? any?",
  equal: "zero?",
  ">": "positive?",
  "<": "negative?",
});

/** What follows `assert_`, `refute_`, `must_` or `wont_` in Minitest, test-unit and Rails, without any `be_`. */
export const MINITEST = vocabulary({
  equal: "equal same same_as",
  approx: "in_delta in_epsilon close_to within_delta within_epsilon",
  contains: "match include includes",
  type: "instance_of kind_of respond_to",
  true: "true",
  false: "false",
  null: "nil",
  empty: "empty",
  "one-of": "boolean",
  throws: "raise raises raise_with_message raise_message raise_kind_of throw throws",
  "no-error": "nothing_raised nothing_thrown",
  other: "output silent difference changes path_exists pattern",
});
