import { describe } from "vitest";
import { editsOf } from "./judge";

const PATH = "cart/cart_test.go";
const importing = (module) => (body) =>
  `package cart\nimport "${module}"\nfunc TestTotal(t *testing.T) {\ngot, err := Total(1, 2)\n${body}\n}\n`;
const failsIf = (condition) => `if ${condition} { t.Errorf("got %v", got) }`;

const WEAKER = "important assertion-weakened";
const DISARMED = "blocking assertion-weakened";
const REMOVED = "important assertion-removed";

describe("the testing package", () => {
  const EXACT = failsIf("got != 3");
  const DIFF = failsIf(`diff := cmp.Diff(tt.want, got); diff != ""`);
  editsOf(PATH, importing("testing"), [
    ["another message", EXACT, `if got != 3 { t.Fatal("wrong total") }`],
    ["one message for two", `if got != 3 { t.Error("a"); t.Error("b") }`, EXACT],
    ["as a switch", EXACT, `switch { case got != 3: t.Error("wrong") }`],
    ["a bound", EXACT, failsIf("got < 3"), WEAKER],
    ["another value", EXACT, failsIf("got != 4"), "important expectation-changed"],
    ["only logged", EXACT, `if got != 3 { t.Logf("got %v", got) }`, "blocking assertion-removed"],
    ["a logger's Errorf", EXACT, `if got != 3 { log.Errorf("got %v", got) }`, "blocking assertion-removed"],
    ["after a return", EXACT, `return\n${EXACT}`, DISARMED],
    ["never true", EXACT, failsIf("false && got != 3"), DISARMED],
    ["half of a condition", failsIf("got.A != 1 || got.B != 2"), failsIf("got.A != 1"), REMOVED],
    ["a substring", failsIf(`got != "a b"`), failsIf(`!strings.Contains(got, "a")`), WEAKER],
    ["any error", failsIf("!errors.Is(err, ErrEmpty)"), failsIf("err == nil"), WEAKER],
    [
      "wantErr, spelt out",
      failsIf("(err != nil) != tt.wantErr"),
      "if tt.wantErr { require.Error(t, err) } else { require.NoError(t, err) }",
    ],
    ["DeepEqual to a diff", failsIf("!reflect.DeepEqual(got, tt.want)"), DIFF],
    ["a diff to a length", DIFF, failsIf("len(got) != len(tt.want)"), WEAKER],
    ["to testify", `${failsIf("err != nil")}\n${DIFF}`, "require.NoError(t, err)\nassert.Equal(t, tt.want, got)"],
  ]);
});

describe("testify", () => {
  const EXACT = "assert.Equal(t, 3, got)";
  editsOf(PATH, importing("github.com/stretchr/testify/assert"), [
    ["with a message", EXACT, `require.Equalf(t, 3, got, "of %d", 2)`],
    ["on an object", EXACT, "a := assert.New(t)\na.Equal(3, got)"],
    ["in any order", "assert.Equal(t, want, got)", "assert.ElementsMatch(t, want, got)", WEAKER],
    ["by its text", EXACT, "assert.Equal(t, 3, got.String())"],
    ["beside a new with a value", EXACT, `count := new(len(got) + 1)\n${EXACT}`],
    ["not nil", EXACT, "assert.NotNil(t, got)", WEAKER],
    ["with itself", EXACT, "assert.Equal(t, got, got)", DISARMED],
    ["one of two", `${EXACT}\nassert.NoError(t, err)`, EXACT, REMOVED],
    ["a wider delta", "assert.InDelta(t, 3, got, 0.01)", "assert.InDelta(t, 3, got, 0.5)", WEAKER],
    ["part of the message", `assert.EqualError(t, err, "no items")`, `assert.ErrorContains(t, err, "no")`, WEAKER],
    ["any error", `assert.EqualError(t, err, "no items")`, "assert.Error(t, err)", WEAKER],
    ["the message, otherwise", `assert.Equal(t, "no items", err.Error())`, `assert.EqualError(t, err, "no items")`],
    ["Len", "assert.Equal(t, 2, len(got))", "assert.Len(t, got, 2)"],
    ["a mock's check", `${EXACT}\nstore.AssertExpectations(t)`, EXACT, REMOVED],
    ["a placeholder", `store.AssertCalled(t, "Save", 3)`, `store.AssertCalled(t, "Save", mock.Anything)`, WEAKER],
  ]);
});

describe("other libraries", () => {
  const EXACT = "assert.Equal(t, got, tt.out)";
  editsOf(PATH, importing("gotest.tools/v3/assert"), [
    ["gotest.tools' comparison", EXACT, "assert.Check(t, is.Equal(got, tt.out))"],
    ["gotest.tools' Contains", EXACT, "assert.Assert(t, is.Contains(got, tt.out))", WEAKER],
    ["gotest.tools' exact Error", `assert.Error(t, err, "no items")`, `assert.ErrorContains(t, err, "no")`, WEAKER],
    ["Gomega", "g.Expect(got).To(Equal(3))", `g.Expect(got).To(BeNumerically(">", 0))`, WEAKER],
    ["Gomega's negations", "g.Expect(got).NotTo(BeNil())", "g.Expect(got).Should(Not(BeNil()))"],
    ["quicktest", "c.Assert(got, qt.Equals, 3)", "c.Assert(got, qt.Not(qt.IsNil))", WEAKER],
    ["gomock's default count", "store.EXPECT().Save(3).Times(1)", "store.EXPECT().Save(3)"],
    ["gomock's AnyTimes", `${EXACT}\nm.EXPECT().Save(3)`, `${EXACT}\nm.EXPECT().Save(3).AnyTimes()`, WEAKER],
  ]);
});
