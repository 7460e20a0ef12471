import { describe } from "vitest";
import { editsOf } from "./judge";

const PATH = "spec/cart_spec.rb";
const only = (code) => `describe Cart do\nit "adds" do\nn = total\n${code}\nend\nend\n`;
const beside = (code) => only(`expect(ready).to eq(1)\n${code}`);
const to = (matcher) => `expect(n).to ${matcher}`;
const doing = (matcher) => `expect { total(-1) }.to ${matcher}`;
const EXACT = to("eq(3)");

const WEAKER = "important assertion-weakened";
const REMOVED = "important assertion-removed";
const CHANGED = "important expectation-changed";
const DISARMED = "blocking assertion-weakened";

describe("RSpec", () => {
  editsOf(PATH, beside, [
    ["deleted", EXACT, "", REMOVED],
    ["to truth", EXACT, to("be_truthy"), WEAKER],
    ["to not nil", EXACT, "expect(n).not_to be_nil", WEAKER],
    ["to a bound", EXACT, to("be > 2"), WEAKER],
    ["to either", EXACT, to("eq(3).or eq(4)"), WEAKER],
    ["to a pattern", to(`eq "a b"`), to("match(/a/)"), WEAKER],
    ["to a part", to("eq(a: 1, b: 2)"), to("include(a: 1)"), WEAKER],
    ["to any order", to("eq [1, 2]"), to("contain_exactly(1, 2)"), WEAKER],
    ["a wider margin", to("be_within(0.1).of(3)"), to("be_within(1).of(3)"), WEAKER],
    ["half of an and", to(`start_with("a").and end_with("z")`), to(`start_with("a")`), REMOVED],
    ["any error", doing("raise_error(RangeError)"), doing("raise_error"), WEAKER],
    ["any message", doing(`raise_error(RangeError, /low/)`), doing("raise_error(RangeError)"), WEAKER],
    ["any change", doing("change { n }.by(1)"), doing("change { n }"), WEAKER],
    ["any arguments", to("receive(:save).with(1)"), to("receive(:save)"), WEAKER],
    ["any number of calls", to("have_received(:save).twice"), to("have_received(:save).at_least(:once)"), WEAKER],
    ["to a stub", to("receive(:save)"), "allow(n).to receive(:save)", REMOVED],
    ["to a spy", to("receive(:save).with(1)"), to("have_received(:save).with(1)")],
    ["should, loosened", `n.should == "a b"`, `n.should include("a")`, WEAKER],
    ["from should to expect", "n.should == 3\nm.should_not be_nil", `${EXACT}\nexpect(m).to_not be_nil`],
    ["from should_receive", "n.should_receive(:save).with(1)", to("receive(:save).with(1)")],
    ["to is_expected", "expect(subject).to eq(3)", "is_expected.to eq 3"],
    ["another value", EXACT, to("eq(4)"), CHANGED],
    ["another heredoc", to("eq <<~A\n  one\nA"), to("eq <<~A\n  two\nA"), CHANGED],
    ["another hash syntax", to("eq(:a => 'x')"), to(`eq(a: "x")`)],
    ["another message", `${EXACT}, "a"`, `${EXACT}, "b"`],
  ]);
});

describe("Minitest and test-unit", () => {
  const EQUAL = "assert_equal 3, n";
  editsOf(PATH, beside, [
    ["to truth", EQUAL, "assert n", WEAKER],
    ["to not nil", EQUAL, "refute_nil n", WEAKER],
    ["to a type", EQUAL, "assert_kind_of Integer, n", WEAKER],
    ["to a set", EQUAL, "assert_includes [3, 4], n", WEAKER],
    ["to a bound", EQUAL, "assert_operator n, :>, 2", WEAKER],
    ["to a pattern", `assert_equal "a b", n`, "assert_match(/a/, n)", WEAKER],
    ["a pattern, respelt", "assert n =~ /a/\nassert(/b/.match?(m))", "assert_match(/a/, n)\nassert_match(/b/, m)"],
    ["a wider delta", "assert_in_delta 3, n", "assert_in_delta 3, n, 0.5", WEAKER],
    ["any error", "assert_raises(RangeError) { f }", "assert_raises(StandardError) { f }", WEAKER],
    ["no failure message", `assert_raises(RangeError, "why") { f }`, "assert_raises(RangeError) { f }"],
    ["to between?", "assert(n >= 2 && n <= 5)", "assert n.between?(2, 5)"],
    ["a wider between?", "assert n.between?(2, 5)", "assert n.between?(2, 9)", WEAKER],
    ["to zero? and positive?", "assert n == 0\nassert m > 0", "assert n.zero?\nassert_predicate m, :positive?"],
    ["from a class to its check", "assert n.class == String", "assert_instance_of String, n"],
    ["a question, respelt", "assert_equal true, n.valid?", "assert n.valid?"],
    ["to assert_nil", "assert_equal nil, n", "assert_nil n"],
    ["to the spec style", EQUAL, "_(n).must_equal 3"],
    ["the spec style, loosened", "n.must_equal 3", "_(n).wont_be_nil", WEAKER],
    ["Mocha's stub", "n.expects(:save).once", "n.stubs(:save)", REMOVED],
    ["as a failure under an unless", EQUAL, "flunk unless n == 3"],
  ]);
});

describe("assertions that cannot fail", () => {
  editsOf(PATH, only, [
    ["true is true", EXACT, "expect(true).to be(true)", DISARMED],
    ["assert true", EXACT, "assert true", DISARMED],
    ["no matcher", EXACT, "expect(n)", DISARMED],
    ["after next", EXACT, `next\n${EXACT}`, DISARMED],
    ["if false", EXACT, `${EXACT} if false`, DISARMED],
    ["rescued", EXACT, `${EXACT}\nrescue RSpec::Expectations::ExpectationNotMetError`, DISARMED],
    ["rescued and raised again", EXACT, `${EXACT}\nrescue Exception\nraise`],
    ["with an ensure", EXACT, `${EXACT}\nensure\nclean_up`],
    ["in a local class's method", EXACT, `Class.new do\ndef call\n${EXACT}\nend\nend`],
  ]);
});
