import { describe, expect, it } from "vitest";
import { editsOf, verdictOf } from "./judge";

const SOURCE = { "lib/cart.rb": "def total(prices)\n  prices.sum\nend\n" };
const SPEC = "spec/cart_spec.rb";
const group = (code) => `RSpec.describe Cart do\n${code}\nend\n`;
const example = (head = `it "adds"`, first = "") => `${head} do\n${first}\nexpect(total([1, 2])).to eq(3)\nend`;
const ADDS = example();
const starting = (first) => example(undefined, first);

const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const FOCUSED = "blocking test-focused";
const LOST = "blocking test-removed";

describe("RSpec", () => {
  const shared = `shared_examples "a sum" do\n${ADDS}\nend`;
  editsOf(
    SPEC,
    group,
    [
      ["xit", ADDS, example(`xit "adds"`), STOPPED],
      ["skip in place of it", ADDS, example(`skip "adds"`), STOPPED],
      ["no block", ADDS, `it "adds"`, STOPPED],
      ["xcontext", ADDS, `xcontext "sums" do\n${ADDS}\nend`, STOPPED],
      [":skip", ADDS, example(`it "adds", :skip`), STOPPED],
      ["pending metadata", ADDS, example(`it "adds", :pending => "later"`), STOPPED],
      ["skip: false", ADDS, example(`it "adds", skip: false`)],
      ["skip: a condition", ADDS, example(`it "adds", skip: jruby?`), LIMITED],
      ["if: a condition", ADDS, example(`it "adds", if: linux?`), LIMITED],
      ["other metadata", ADDS, example(`it "adds", :slow, type: :model`)],
      ["skip", ADDS, starting("skip"), STOPPED],
      ["pending", ADDS, starting(`pending "later"`), STOPPED],
      ["skip unless", ADDS, starting(`skip "no db" unless db?`), LIMITED],
      ["or skip", ADDS, starting("db? or skip"), LIMITED],
      ["a failed require", ADDS, starting(`begin\nrequire "pg"\nrescue LoadError\nskip\nend`), LIMITED],
      ["a scanner's skip", ADDS, starting("scanner.skip(/a/)")],
      ["in a hook", ADDS, `before { skip }\n${ADDS}`, STOPPED],
      ["in a hook under a condition", ADDS, `before { skip } if offline?\n${ADDS}`, LIMITED],
      ["declared under a condition", ADDS, `${ADDS} unless jruby?`, LIMITED],
      ["a placeholder beside it", ADDS, `pending "more examples"\n${ADDS}`, "suggestion test-skipped"],
      ["fit", ADDS, example(`fit "adds"`), FOCUSED],
      [":focus", ADDS, example(`it "adds", :focus`), FOCUSED],
      ["focus: false", ADDS, example(`it "adds", focus: false`)],
      ["feature", ADDS, `feature "sums" do\n${ADDS}\nend`],
      ["deleted", ADDS, "", LOST],
      ["in a block comment", ADDS, `=begin\n${ADDS}\n=end`, LOST],
      ["retitled", ADDS, example(`specify "sums"`)],
      ["a one-liner deleted", "it { is_expected.to be_empty }", "", LOST],
      ["moved to shared examples", ADDS, `${shared}\nit_behaves_like "a sum"`],
      ["shared examples left out", `${shared}\nit_behaves_like "a sum"`, shared, LOST],
      ["a dropped row", `%w[a b].each do |x|\n${ADDS}\nend`, `%w[a].each do |x|\n${ADDS}\nend`, LOST],
    ],
    SOURCE,
  );

  it.each([
    ["spec/cart_checks.rb", [LOST]],
    ["spec/models/cart_spec.rb", []],
  ])("a file moved to %s", async (path, expected) => {
    const edits = { [SPEC]: null, [path]: group(ADDS) };
    expect(await verdictOf({ ...SOURCE, [SPEC]: group(ADDS) }, edits)).toEqual(expected);
  });
});

describe("Minitest, test-unit and Rails", () => {
  const method = (first = "", head = "def test_adds") => `${head}\n${first}\nassert_equal 3, total([1, 2])\nend`;
  const TEST = method();
  const RAILS = method("", `test "adds" do`);
  const driven = (rows) => `data(${rows})\n${method("", "def test_adds(n)")}`;
  editsOf(
    "test/cart_test.rb",
    (code) => `class CartTest < Minitest::Test\n${code}\nend\n`,
    [
      ["skip", TEST, method(`skip "later"`), STOPPED],
      ["omit", TEST, method("omit"), STOPPED],
      ["omit_if", TEST, method("omit_if(windows?)"), LIMITED],
      ["a skip in setup", TEST, `def setup\nskip\nend\n${TEST}`, STOPPED],
      ["a skip in a helper", TEST, `def need_db\nskip "none" unless db?\nend\n${method("need_db")}`, LIMITED],
      ["focus", TEST, `focus\n${TEST}`, FOCUSED],
      ["focus def", TEST, `focus ${TEST}`, FOCUSED],
      ["renamed", TEST, method("", "def adds"), LOST],
      ["below private", TEST, `private\n${TEST}`, LOST],
      ["above private", TEST, `${TEST}\nprivate`],
      ["private def", TEST, `private ${TEST}`, LOST],
      ["shadowed", TEST, `${TEST}\ndef test_adds; end`, LOST],
      ["to Rails's style", TEST, RAILS],
      ["Rails's test deleted", RAILS, "", LOST],
      ["a dropped row of data", driven("one: 1, two: 2"), driven("one: 1"), LOST],
    ],
    SOURCE,
  );
});

describe("suppressions", () => {
  const LINT = "important lint-suppression";
  const TYPE = "important type-escape";
  const LINE = "add(prices)";
  const region = (open, close) => `# ${open}\n${LINE}\n# ${close}`;
  const COP = "rubocop:disable Style/For";
  editsOf("lib/cart.rb", (code) => `def total(prices)\n${code}\nend\n`, [
    ["a line", LINE, `${LINE} # ${COP}`, LINT],
    ["a region, once", LINE, region(COP, "rubocop:enable Style/For"), LINT],
    ["with a reason", LINE, `${LINE} # ${COP} -- it is faster`, "suggestion lint-suppression"],
    ["one more cop", `${LINE} # ${COP}`, `${LINE} # ${COP}, Lint/Void`, LINT],
    ["to all cops", `${LINE} # ${COP}`, `${LINE} # rubocop:disable all`, LINT],
    ["from a line to a region", `${LINE} # ${COP}`, region(COP, "rubocop:enable Style/For"), LINT],
    ["from a region to a line", region(COP, "rubocop:enable Style/For"), `${LINE} # ${COP}`],
    ["in Standard's words", `${LINE} # ${COP}`, `${LINE} # standard:disable Style/For`],
    ["reek", LINE, `# :reek:FeatureEnvy\n${LINE}`, LINT],
    ["T.unsafe", LINE, "add(T.unsafe(prices))", TYPE],
    ["T.untyped", LINE, "T.let(prices, T.untyped)", "suggestion type-escape"],
    ["T.must", LINE, "add(T.must(prices))"],
    ["a lower sigil", `# typed: true\n${LINE}`, `# typed: false\n${LINE}`, TYPE],
    ["a higher sigil", `# typed: ignore\n${LINE}`, `# typed: false\n${LINE}`],
    ["steep", LINE, `${LINE} # steep:ignore NoMethod`, TYPE],
    [":nocov:, once", LINE, region(":nocov:", ":nocov:"), "important coverage-ignored"],
    ["a string", LINE, `add("# ${COP}")`],
  ]);
});
