import { readFacts, readOutline } from "@proofmark/syntax";
import { describe, expect, it } from "vitest";
import { editsOf } from "./judge";

const PATH = "test/Cart.Tests/CartTests.cs";
const SOURCE = { "src/Cart/Cart.cs": "public static class Cart { public static int Total(int n) => n * 2; }\n" };
const whole = (code) => `namespace Shop;\n\n${code}\n`;
const members = (code) => whole(`[TestClass]\npublic class CartTests\n{\n${code}\n}`);

const CHECK = "Assert.Equal(2, Cart.Total(1));";
const METHOD = `public void Doubles() { ${CHECK} }`;
const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";

describe("a test's attributes", () => {
  editsOf(
    PATH,
    (attributes) => members(`${attributes}\n${METHOD}`),
    [
      ["Skip", "[Fact]", `[Fact(Skip = "later")]`, STOPPED],
      ["Skip with a constant", "[Fact]", "[Xunit.FactAttribute(Skip = Reasons.Flaky)]", STOPPED],
      ["Skip with null", "[Fact]", "[Fact(Skip = null)]"],
      ["SkipUnless", "[Fact]", `[Fact(Skip = "no GPU", SkipUnless = nameof(HasGpu))]`, LIMITED],
      ["Skip in one build", "[Fact]", `#if NETFRAMEWORK\n[Fact(Skip = "old")]\n#else\n[Fact]\n#endif`, LIMITED],
      ["a test in one build", "[Fact]", "#if NET\n[Fact]\n#endif", LIMITED],
      ["Skip reworded", `[Fact(Skip = "a")]`, `[Fact(Skip = "b")]`],
      ["a title and a trait", "[Fact]", `[Fact(DisplayName = "Skip"), Trait("a", "b")]`],
      ["for one platform", "[Fact]", "[WindowsOnlyFact]", LIMITED],
      ["able to skip", "[Fact]", "[SkippableFact]"],
      ["Ignore", "[Test]", `[Test, Ignore("later")]`, STOPPED],
      ["Explicit", "[Test]", "[Test]\n[Explicit]", STOPPED],
      ["Platform", "[Test]", `[Test, Platform(Exclude = "Linux")]`, LIMITED],
      ["MSTest's Ignore", "[TestMethod]", "[TestMethod]\n[Ignore]", STOPPED],
      ["dropped", "[Fact]", "// [Fact]", LOST],
      ["a row dropped", "[Theory, InlineData(4), InlineData(5)]", "[Theory, InlineData(4)]", LOST],
      ["a row edited", "[TestCase(4), TestCase(5)]", "[TestCase(4), TestCase(6)]"],
      ["a row skipped", "[TestCase(4), TestCase(5)]", `[TestCase(4), TestCase(5, Ignore = "x")]`, LIMITED],
      ["every row skipped", "[Theory, InlineData(4)]", `[Theory, InlineData(4, Skip = "x")]`, STOPPED],
      ["rows moved out of sight", "[Theory, InlineData(4), InlineData(5)]", "[Theory, ClassData(typeof(Rows))]"],
      [
        "a vaguer error",
        "[TestMethod, ExpectedException(typeof(IOException))]",
        "[TestMethod, ExpectedException(typeof(Exception))]",
        "important assertion-weakened",
      ],
    ],
    SOURCE,
  );
});

describe("tests and classes", () => {
  const test = `[Fact] ${METHOD}`;
  const theory = `[Theory, MemberData(nameof(Rows))] ${METHOD}`;
  const yielding = (...rows) =>
    `public static IEnumerable<object[]> Rows() { ${rows.map((row) => `yield return new object[] { ${row} };`).join(" ")} }`;
  editsOf(
    PATH,
    members,
    [
      ["deleted", test, "", LOST],
      ["renamed", test, test.replace("Doubles", "Twice")],
      ["compiled out", test, `#if false\n${test}\n#endif`, LOST],
      ["compiled for some targets", test, `#if NET8_0_OR_GREATER\n${test}\n#endif`, LIMITED],
      ["in a region", test, `#region Totals\n${test}\n#endregion`],
      ["private, which xUnit runs", test, test.replace("public", "private")],
      [
        "private, which MSTest does not",
        `[TestMethod] ${METHOD}`,
        `[TestMethod] ${METHOD.replace("public ", "")}`,
        LOST,
      ],
      ["skipped in set-up", test, `[SetUp] public void Start() { Assert.Ignore(); }\n${test}`, STOPPED],
      ["a yielded row dropped", `${yielding(4, 5)}\n${theory}`, `${yielding(4)}\n${theory}`, LOST],
      [
        "a listed row dropped",
        `public static TheoryData<int> Rows => new() { 4, 5 };\n${theory}`,
        `public static TheoryData<int> Rows => [4];\n${theory}`,
        LOST,
      ],
    ],
    SOURCE,
  );
  editsOf(
    PATH,
    whole,
    [
      ["a class made internal", `public class A { ${test} }`, `internal class A { ${test} }`, LOST],
      ["made a base class", `public class A { ${test} }`, `public abstract class A { ${test} }`],
      [
        "TestClass dropped",
        `[TestClass] public class A { [TestMethod] ${METHOD} }`,
        `public class A { [TestMethod] ${METHOD} }`,
        LOST,
      ],
      ["a class ignored", `class A { [Test] ${METHOD} }`, `[Ignore("x")] class A { [Test] ${METHOD} }`, STOPPED],
    ],
    SOURCE,
  );
});

describe("a skip in a test's body", () => {
  editsOf(PATH, (code) => members(`[Fact] public void Doubles()\n{\n${code}\n${CHECK}\n}`), [
    ["Assert.Skip", "", `Assert.Skip("later");`, STOPPED],
    ["Inconclusive", "", "Assert.Inconclusive();", STOPPED],
    ["thrown", "", `throw SkipException.ForSkip("later");`, STOPPED],
    ["on a condition", "", `Assert.SkipWhen(IsCi, "slow");`, LIMITED],
    ["an assumption", "", "Assume.That(Port, Is.Not.Null);", LIMITED],
    ["widened", "Skip.If(IsCi);", "Skip.If(IsCi || IsArm);", LIMITED],
    ["a sequence's Skip", "", "var rest = items.Skip(1);"],
  ]);
});

describe("suppressions", () => {
  const LINT = "important lint-suppression";
  const CODE = "void Pay() { }";
  const region = (rules) => `#pragma warning disable ${rules}\n${CODE}\n#pragma warning restore ${rules}`;
  editsOf("src/Cart/Cart.cs", (code) => `class Cart\n{\n${code}\n}\n`, [
    ["a pragma", CODE, region("CA1822"), LINT],
    ["another rule", region("CA1822"), region("CA1822, CS0618"), LINT],
    ["respelt", region("618"), region("CS0618")],
    ["never restored", region("CA1822"), `#pragma warning disable CA1822\n${CODE}`, LINT],
    ["narrowed", `#pragma warning disable\n${CODE}`, region("CA1822")],
    ["an attribute", CODE, `[SuppressMessage("Usage", "CA1822:Mark static")]\n${CODE}`, LINT],
    [
      "justified",
      CODE,
      `[SuppressMessage("Usage", "CA1822", Justification = "Public")]\n${CODE}`,
      "suggestion lint-suppression",
    ],
    ["a pragma to an attribute", region("CA1822"), `[SuppressMessage("Usage", "CA1822")]\n${CODE}`],
    ["ReSharper", CODE, `// ReSharper disable once UnusedMember.Local\n${CODE}`, LINT],
    ["nullable off", CODE, `#nullable disable\n${CODE}`, "important type-escape"],
    ["nullable on", CODE, `#nullable enable\n${CODE}`],
    ["coverage", CODE, `[ExcludeFromCodeCoverage]\n${CODE}`, "important coverage-ignored"],
    ["in a string", CODE, `string s = @"\n#pragma warning disable\n";`],
  ]);
});

it("reads C# with a directive inside a declaration", async () => {
  const text = `class Cart
#if NET
  : IAsyncDisposable
#else
  : IDisposable
#endif
{
  const int Limit = 3;
  public int Size => 1;
  void Add(params ReadOnlySpan<int> items) { Last?.Next = items[0]; }
}`;
  const file = { path: "Cart.cs", text, language: "csharp" };
  expect((await readFacts(file)).errors).toEqual([]);
  expect((await readOutline(file)).declarations.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    "type Cart",
    "value Limit",
    "value Size",
    "function Add",
  ]);
});
