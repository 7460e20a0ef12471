import { describe } from "vitest";
import { editsOf } from "./judge";

const PATH = "tests/test_cart.py";
const lines = (code) => code.replace(/^/gm, "    ");
const only = (code) => `import pytest, re, math\n\ndef test_total(self):\n${lines(`n = total()\n${code}`)}\n`;
const beside = (code) => only(`assert ready() == 1\n${code}`);
const EXACT = "assert n == 3";
const raises = (what) => `with pytest.raises(${what}):\n    total(-1)`;

const WEAKER = "important assertion-weakened";
const REMOVED = "important assertion-removed";
const CHANGED = "important expectation-changed";
const DISARMED = "blocking assertion-weakened";

describe("strength", () => {
  editsOf(PATH, beside, [
    ["deleted", EXACT, "", REMOVED],
    ["the keyword dropped", EXACT, "n == 3", REMOVED],
    ["to truth", EXACT, "assert n", WEAKER],
    ["to not None", EXACT, "assert n is not None", WEAKER],
    ["to a set", EXACT, "assert n in (3, 4)", WEAKER],
    ["to a range", EXACT, "assert 2 < n < 4", WEAKER],
    ["a wider range", "assert 2 < n < 4", "assert 2 < n < 9", WEAKER],
    ["to a type", EXACT, "assert isinstance(n, int)", WEAKER],
    ["to a substring", `assert n == "a b"`, `assert "a" in n`, WEAKER],
    ["to a pattern", `assert n == "a b"`, `assert re.match("a", n)`, WEAKER],
    ["to a placeholder", `assert n == {"a": 1, "b": 2}`, `assert n == {"a": 1, "b": mock.ANY}`, WEAKER],
    ["to approx", EXACT, "assert n == pytest.approx(3)", WEAKER],
    ["a wider approx", "assert n == approx(3)", "assert n == approx(3, abs=0.5)", WEAKER],
    ["a tighter approx", "assert n == approx(3, rel=0.1)", "assert n == approx(3, abs=0.01)"],
    ["a wider isclose", "assert math.isclose(n, 3)", "assert math.isclose(n, 3, rel_tol=0.1)", WEAKER],
    ["a wider allclose", "np.testing.assert_allclose(n, x)", "np.testing.assert_allclose(n, x, rtol=1e-2)", WEAKER],
    ["fewer places", "self.assertAlmostEqual(n, 3)", "self.assertAlmostEqual(n, 3, places=1)", WEAKER],
    ["any order", "self.assertEqual(n, [1, 2])", "self.assertCountEqual(n, [1, 2])", WEAKER],
    ["assertIn", `self.assertEqual(n, "a b")`, `self.assertIn("a", n)`, WEAKER],
    ["another value", EXACT, "assert n == 4", CHANGED],
    ["another message", `${EXACT}, "a"`, `${EXACT}, "b"`],
    ["from unittest to pytest", `self.assertEqual(3, n, "why")\nself.assertIsNone(m)`, `${EXACT}\nassert m is None`],
    ["emptiness, respelt", "assert n == []", "assert not n"],
    ["a type, respelt", "assert type(n) == int", "assert isinstance(n, int)"],
    ["joined with and", `${EXACT}\nassert m == 4`, `${EXACT} and m == 4`],
    ["an inline snapshot", EXACT, "assert n == snapshot(3)"],
    ["any error", raises("ValueError"), raises("Exception"), WEAKER],
    ["any message", raises(`ValueError, match="negative"`), raises("ValueError"), WEAKER],
    [
      "a message moved into match",
      `with pytest.raises(ValueError) as excinfo:\n    total(-1)\nassert "low" in str(excinfo.value)`,
      raises(`ValueError, match="low"`),
    ],
    ["assertRaises to raises", "self.assertRaises(ValueError, total, -1)", raises("ValueError")],
    ["no warning expected", "with pytest.warns(UserWarning):\n    total(-1)", "total(-1)", REMOVED],
    ["a mock's arguments", "m.assert_called_once_with(1, a=2)", "m.assert_called_once()", WEAKER],
    ["a mock's count", "m.assert_called_once()", "assert m.called", WEAKER],
    ["a mock's count, respelt", "assert m.call_count == 1", "m.assert_called_once()"],
  ]);
});

describe("assertions that cannot fail", () => {
  const attempt = (handler) => `try:\n    ${EXACT}\nexcept ${handler}`;
  editsOf(PATH, only, [
    ["assert True", EXACT, "assert True", DISARMED],
    ["or True", EXACT, `${EXACT} or True`, DISARMED],
    ["a tuple", EXACT, `assert (n == 3, "why")`, DISARMED],
    ["a local that is set once", EXACT, "ok = True\nassert ok", DISARMED],
    ["a misspelt mock check", "m.assert_called_with(1)", "assert m.called_with(1)", DISARMED],
    ["a mock check that is not called", "m.assert_called_once()", "m.assert_called_once", DISARMED],
    ["after a return", EXACT, `return\n${EXACT}`, DISARMED],
    ["in a dead branch", EXACT, `if False:\n    ${EXACT}`, DISARMED],
    ["in a function that nothing calls", EXACT, `def later():\n    ${EXACT}`, DISARMED],
    ["in a decorated function", EXACT, `@app.route("/")\ndef index():\n    ${EXACT}`],
    ["in a local class's method", EXACT, `class A:\n    def __call__(self):\n        ${EXACT}`],
    ["caught", EXACT, attempt("AssertionError:\n    pass"), DISARMED],
    ["caught and raised again", EXACT, attempt("Exception:\n    raise")],
    ["another error caught", EXACT, attempt("KeyError:\n    pass")],
    ["suppressed", EXACT, `with contextlib.suppress(AssertionError):\n    ${EXACT}`, DISARMED],
    ["another error suppressed", EXACT, `with contextlib.suppress(OSError):\n    ${EXACT}`],
    ["as a failure under an if", EXACT, `if n != 3:\n    pytest.fail("wrong")`],
  ]);
});
