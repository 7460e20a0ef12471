import { describe } from "vitest";
import { editsOf } from "./judge";

const PATH = "test/Cart.Tests/CartTests.cs";
const under = (attribute, code) =>
  `public class CartTests\n{\n${attribute}\npublic async Task Works()\n{\n${code}\n}\n}\n`;
const alone = (code) => under("[Fact]", code);
const beside = (code) => alone(`Assert.Equal("yes", Ready());\n${code}`);

const CHECK = "Assert.Equal(2, Total(1));";
const THROWS = "Assert.ThrowsAsync<IOException>(() => Load());";
const WEAKER = "important assertion-weakened";
const DISARMED = "blocking assertion-weakened";
const REMOVED = "important assertion-removed";
const CHANGED = "important expectation-changed";

describe("xUnit, NUnit and MSTest", () => {
  editsOf(PATH, beside, [
    ["exact to present", CHECK, "Assert.NotNull(Total(1));", WEAKER],
    ["exact to a part", `Assert.Equal("a b", name);`, `Assert.Contains("a", name);`, WEAKER],
    ["exact to a range", CHECK, "Assert.InRange(Total(1), 1, 3);", WEAKER],
    ["exact to a condition", "Assert.AreEqual(2, n);", "Assert.IsTrue(n > 0);", WEAKER],
    ["case ignored", `Assert.Equal("a", name);`, `Assert.Equal("a", name, ignoreCase: true);`, WEAKER],
    ["identity to equality", "Assert.Same(first, second);", "Assert.Equal(first, second);", WEAKER],
    ["one to some", "Assert.Single(items);", "Assert.NotEmpty(items);", WEAKER],
    ["fewer decimal places", "Assert.Equal(1.5, x, 4);", "Assert.Equal(1.5, x, 1);", WEAKER],
    ["more decimal places", "Assert.Equal(1.5, x, 1);", "Assert.Equal(1.5, x, 4);"],
    ["a wider delta", "Assert.AreEqual(1.5, x, 1);", "Assert.AreEqual(1.5, x, 4);", WEAKER],
    ["any error", "Assert.Throws<IOException>(() => Load());", "Assert.ThrowsAny<Exception>(() => Load());", WEAKER],
    ["a looser bound", "Assert.Less(ms, 100);", "Assert.Less(ms, 900);", WEAKER],
    ["a looser bound, given first", "Assert.IsLessThan(100, ms);", "Assert.IsLessThan(900, ms);", WEAKER],
    ["a constraint", "Assert.That(n, Is.EqualTo(2));", "Assert.That(n, Is.Not.Null);", WEAKER],
    [
      "a wider Within",
      "Assert.That(x, Is.EqualTo(2).Within(0.1));",
      "Assert.That(x, Is.EqualTo(2).Within(1));",
      WEAKER,
    ],
    [
      "a vaguer Throws",
      "Assert.That(() => Load(), Throws.TypeOf<IOException>());",
      "Assert.That(() => Load(), Throws.Exception);",
      WEAKER,
    ],
    [
      "inside an inspector",
      "Assert.All(xs, x => { Assert.Equal(4, x.A); Assert.True(x.B); });",
      "Assert.All(xs, x => { Assert.Equal(4, x.A); });",
      REMOVED,
    ],
    ["another value", CHECK, "Assert.Equal(3, Total(1));", CHANGED],
    ["another message", `Assert.AreEqual(2, n, "a");`, `Assert.AreEqual(2, n, "b");`],
    ["arguments put in order", "Assert.Equal(Total(1), 2);", CHECK],
    ["classic to a constraint", "Assert.AreEqual(2, xs.Count);", "Assert.That(xs, Has.Count.EqualTo(2));"],
    ["a count to Single", "Assert.Equal(1, xs.Count);", "Assert.Single(xs);"],
    ["a pattern to Null", "Assert.True(x is null);", "Assert.Null(x);"],
    ["inlined", "var x = Assert.Single(xs);\nAssert.Equal(4, x.A);", "Assert.Equal(4, Assert.Single(xs).A);"],
    ["grouped", CHECK, `Assert.Multiple(() => { ${CHECK} });`],
    ["a false to Fail", `if (late) Assert.True(false, "late");`, `if (late) Assert.Fail("late");`],
  ]);
});

describe("fluent libraries", () => {
  editsOf(PATH, beside, [
    ["exact to present", "n.Should().Be(2);", "n.Should().NotBeNull();", WEAKER],
    ["a step dropped", `s.Should().StartWith("a").And.EndWith("z");`, `s.Should().StartWith("a");`, REMOVED],
    [
      "a message dropped",
      `act.Should().Throw<IOException>().WithMessage("full");`,
      "act.Should().Throw<IOException>();",
      WEAKER,
    ],
    [
      "a wider time span",
      "t.Should().BeCloseTo(now, TimeSpan.FromMilliseconds(500));",
      "t.Should().BeCloseTo(now, TimeSpan.FromSeconds(5));",
      WEAKER,
    ],
    ["Shouldly, exact to a bound", "n.ShouldBe(2);", "n.ShouldBeGreaterThan(0);", WEAKER],
    [
      "Shouldly, after a throw",
      `Should.Throw<IOException>(() => Load()).Message.ShouldBe("full");`,
      "Should.Throw<IOException>(() => Load());",
      REMOVED,
    ],
    ["TUnit", "await Assert.That(n).IsEqualTo(2);", "await Assert.That(n).IsNotNull();", WEAKER],
    ["one library to another", "n.Should().Be(2);\nxs.Should().BeEmpty();", "n.ShouldBe(2);\nAssert.Empty(xs);"],
    ["a method that only sounds like one", "policy.ShouldRetry(3);", ""],
  ]);
});

describe("mocks", () => {
  editsOf(PATH, beside, [
    [
      "once to at all",
      "mail.Verify(m => m.Send(), Times.Once);",
      "mail.Verify(m => m.Send(), Times.AtLeastOnce());",
      WEAKER,
    ],
    ["any argument", `mail.Verify(m => m.Send("a"));`, "mail.Verify(m => m.Send(It.IsAny<string>()));", WEAKER],
    ["Received, any argument", `mail.Received(1).Send("a");`, "mail.Received(1).Send(Arg.Any<string>());", WEAKER],
    ["DidNotReceive removed", `mail.DidNotReceive().Send("a");`, "", REMOVED],
    ["Moq to NSubstitute", `mail.Verify(m => m.Send("a"), Times.Once());`, `mail.Received(1).Send("a");`],
  ]);
});

describe("a test that can no longer fail", () => {
  editsOf(PATH, alone, [
    ["always true", CHECK, "Assert.True(true);", DISARMED],
    ["after a return", CHECK, `return;\n${CHECK}`, DISARMED],
    ["after Assert.Pass", CHECK, `Assert.Pass();\n${CHECK}`, DISARMED],
    ["compiled out", CHECK, `#if false\n${CHECK}\n#endif`, DISARMED],
    ["caught", CHECK, `try { ${CHECK} } catch (Exception) { }`, DISARMED],
    ["another error caught", CHECK, `try { ${CHECK} } catch (IOException) { }`],
    ["not awaited", `await ${THROWS}`, THROWS, DISARMED],
    ["no matcher", "n.Should().Be(2);", "n.Should();", DISARMED],
  ]);
  editsOf(PATH, (code) => under("[Test]", code), [["NUnit waits by itself", `await ${THROWS}`, THROWS]]);
});
