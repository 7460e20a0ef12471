import { describe, expect, it } from "vitest";
import { editsOf, verdictOf } from "./judge";

const PATH = "cart/cart_test.go";
const SOURCE = { "cart/cart.go": "package cart\n\nfunc Total(prices ...int) int { return len(prices) }\n" };
const file = (code) => `package cart\n\nimport "testing"\n\n${code}\n`;
const CHECK = `if got := Total(1, 2); got != 3 { t.Errorf("got %d", got) }`;
const test = (body = CHECK, name = "TestTotal") => `func ${name}(t *testing.T) {\n${body}\n}`;
const first = (statement) => test(`${statement}\n${CHECK}`);

const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";

describe("skips", () => {
  const method = (statement) => `func (s *CartSuite) TestTotal() {\n${statement}\ns.Equal(3, Total(1, 2))\n}`;
  const main = (body) => `func TestMain(m *testing.M) { ${body} }\n${test()}`;
  const helper = (body) => `func start(tb testing.TB) { ${body} }\n${first("start(t)")}`;
  editsOf(
    PATH,
    file,
    [
      ["t.Skip", test(), first(`t.Skip("flaky")`), STOPPED],
      ["t.SkipNow", test(), first("t.SkipNow()"), STOPPED],
      ["in short mode", test(), first("if testing.Short() { t.Skip() }"), LIMITED],
      ["a wider condition", first("if a { t.Skip() }"), first("if a || b { t.Skip() }"), LIMITED],
      ["a new reason", first(`t.Skip("a")`), first(`t.Skipf("b %d", 1)`)],
      ["gotest.tools' skip.If", test(), first("skip.If(t, isWindows)"), LIMITED],
      ["a reader's Skip", test(), first("reader.Skip(4)")],
      ["in a helper", helper(""), helper("if onCI { tb.Skip() }"), LIMITED],
      ["in a suite's method", method(""), method("s.T().Skip()"), STOPPED],
      ["a TestMain that runs nothing", main("os.Exit(m.Run())"), main("os.Exit(0)"), STOPPED],
      ["a TestMain that hands over", main("os.Exit(m.Run())"), main("goleak.VerifyTestMain(m)")],
    ],
    SOURCE,
  );
});

describe("build constraints", () => {
  editsOf(
    PATH,
    (header) => `${header}\n\n${file(test())}`,
    [
      ["ignore", "", "//go:build ignore", STOPPED],
      ["a contradiction", "", "//go:build linux && !linux", STOPPED],
      ["a tag", "", "//go:build integration", LIMITED],
      ["one more platform left out", "//go:build !windows", "//go:build !(windows || darwin)", LIMITED],
      ["one more platform let in", "//go:build linux", "//go:build linux || darwin"],
      ["the older spelling replaced", "// +build linux,cgo darwin", "//go:build (linux && cgo) || darwin"],
    ],
    SOURCE,
  );
});

describe("lost tests", () => {
  const run = `t.Run(tt.name, func(t *testing.T) { if Total(tt.in) != tt.want { t.Fail() } })`;
  const slice = (rows) => test(`tests := []row{${rows}}\nfor _, tt := range tests { ${run} }`);
  const map = (rows) => test(`for in, want := range map[int]int{${rows}} { if Total(in) != want { t.Fail() } }`);
  const ONE = `{name: "one", in: 1, want: 1},`;
  const sub = (title, n) => `t.Run("${title}", func(t *testing.T) { if Total(${n}) != ${n} { t.Fail() } })\n`;
  const example = (output) => `func ExampleTotal() {\nfmt.Println(Total(1, 2))\n${output}\n}`;
  editsOf(
    PATH,
    file,
    [
      ["deleted", test(), "", LOST],
      ["renamed", test(), test(CHECK, "TestSum")],
      ["made private", test(), test(CHECK, "testTotal"), LOST],
      ["a lower-case letter after Test", test(), test(CHECK, "Testtotal"), LOST],
      ["parked with its subtests", test(sub("one", 1)), test(sub("one", 1), "xTestTotal"), LOST],
      ["a subtest", test(sub("one", 1) + sub("two", 2)), test(sub("one", 1)), LOST],
      ["a row of a slice", slice(`${ONE}{name: "two", in: 2, want: 2},`), slice(ONE), LOST],
      ["a row of a map", map("1: 1, 2: 2"), map("1: 1"), LOST],
      ["rows in another order", map("1: 1, 2: 2"), map("2: 2, 1: 1")],
      ["an example's output", example("// Output: 3"), example(""), LOST],
      ["another output", example("// Output: 3"), example("// Output: 4"), "important expectation-changed"],
      ["a benchmark", "func BenchmarkTotal(b *testing.B) { Total() }", ""],
    ],
    SOURCE,
  );

  it.each([
    ["", "cart_windows_test.go", [LIMITED]],
    ["", "cart_linux_arm64_test.go", [LIMITED]],
    ["", "cart_wasm_test.go", [LIMITED]],
    ["", "windows_test.go", []],
    ["", "cart_unix_test.go", []],
    ["", "cart_windows_paths_test.go", []],
    ["//go:build windows", "cart_windows_test.go", []],
  ])("a file under %j renamed to %s", async (constraint, name, expected) => {
    const files = { ...SOURCE, [PATH]: `${constraint}\n\n${file(test())}` };
    expect(await verdictOf(files, { [PATH]: null, [`cart/${name}`]: file(test()) })).toEqual(expected);
  });

  it("is quiet on an edit to a file that was already named for a platform", async () => {
    const path = "cart/cart_linux_test.go";
    expect(await verdictOf({ ...SOURCE, [path]: file(test()) }, { [path]: file(first("t.Parallel()")) })).toEqual([]);
  });

  it.each(["cart/cart_checks.go", "cart/_cart_test.go"])("a file renamed to %s", async (path) => {
    const text = file(test());
    expect(await verdictOf({ ...SOURCE, [PATH]: text }, { [PATH]: null, [path]: text })).toEqual([LOST]);
  });
});

describe("Ginkgo", () => {
  const spec = (code) =>
    `package cart\nimport . "github.com/onsi/ginkgo/v2"\nvar _ = Describe("cart", func() {\n${code}\n})\n`;
  const BODY = "func() { Expect(Total(1, 2)).To(Equal(3)) }";
  const ADDS = `It("adds", ${BODY})`;
  const table = (entries) =>
    `DescribeTable("sums", func(n int) { Expect(Total(n)).To(Equal(n)) }, Entry("one", 1), ${entries})`;
  editsOf(
    PATH,
    spec,
    [
      ["XIt", ADDS, `X${ADDS}`, STOPPED],
      ["Pending", ADDS, `It("adds", Pending, ${BODY})`, STOPPED],
      ["Skip in a hook", ADDS, `BeforeEach(func() { Skip("later") })\n${ADDS}`, STOPPED],
      ["FIt", ADDS, `F${ADDS}`, "blocking test-focused"],
      ["a label", ADDS, `It("adds", Label("fast"), ${BODY})`],
      ["a lost entry", table(`Entry("two", 2)`), table(""), LOST],
      ["a pending entry", table(`Entry("two", 2)`), table(`PEntry("two", 2)`), LIMITED],
      ["a focused entry", table(`Entry("two", 2)`), table(`FEntry("two", 2)`), "blocking test-focused"],
      ["no matcher", ADDS, `It("adds", func() { Expect(Total(1, 2)) })`, "blocking assertion-weakened"],
    ],
    SOURCE,
  );
});

describe("suppressions", () => {
  const LINT = "important lint-suppression";
  editsOf("cart/cart.go", (comment) => `package cart\n\nfunc Save() {\nfile.Close() ${comment}\n}\n`, [
    ["nolint", "", "//nolint", LINT],
    ["with a reason", "", "//nolint:errcheck // read only", "suggestion lint-suppression"],
    ["widened", "//nolint:errcheck", "//nolint:errcheck,gosec", LINT],
    ["narrowed", "//nolint:all", "//nolint:errcheck"],
    ["staticcheck", "", "//lint:ignore SA1019", LINT],
    ["gosec", "", "// #nosec G304", LINT],
    ["revive", "", "//revive:disable-line:unhandled-error", LINT],
    ["the end of a region", "", "//revive:enable"],
    ["prose", "", "// nolint is not needed here"],
    ["coverage", "", "// coverage-ignore", "important coverage-ignored"],
  ]);
});
