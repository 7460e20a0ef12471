import { describe, expect, it } from "vitest";
import { editsOf, verdictOf } from "./judge";

const PATH = "src/test/kotlin/shop/CartTest.kt";
const SOURCE_PATH = "src/main/kotlin/shop/Cart.kt";
const SOURCE = { [SOURCE_PATH]: "package shop\n\nfun total(a: Int, b: Int) = a + b\n" };
const file = (members, library = "kotlin.test") => `import ${library}.*\n\nclass CartTest {\n${members}\n}\n`;
const TOTAL = "assertEquals(3, total(1, 2))";
const test = (code, head = "@Test") => `${head} fun \`adds prices\`() {\n${code}\n}`;
const ADDS = test(TOTAL);
const using = (library) => (code) => file(test(`assertEquals(1, cart.id)\n${code}`), library);

const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";
const WEAKER = "important assertion-weakened";
const DISARMED = "blocking assertion-weakened";
const SILENCED = "important lint-suppression";

describe("annotated tests", () => {
  const values = (list) => `@ParameterizedTest\n@ValueSource(ints = [${list}])\nfun t(n: Int) {\nassertTrue(ok(n))\n}`;
  const looping = (list) => test(`for (n in listOf(${list})) {\nassertTrue(ok(n))\n}`);
  editsOf(
    PATH,
    file,
    [
      ["@Ignore", ADDS, `@Ignore\n${ADDS}`, STOPPED],
      ["@Disabled with a reason", ADDS, `@Disabled("later")\n${ADDS}`, STOPPED],
      ["an assumption", ADDS, test(`assumeTrue(!isWindows)\n${TOTAL}`), LIMITED],
      ["the annotation dropped", ADDS, test(TOTAL, ""), LOST],
      ["made private", ADDS, test(TOTAL, "@Test private"), LOST],
      ["a value dropped", values("1, 2"), values("1"), LOST],
      ["a case dropped from a loop", looping("1, 2"), looping("1"), LOST],
      ["run in a coroutine", ADDS, `@Test fun \`adds prices\`() = runTest {\n${TOTAL}\n}`],
      ["an early return", ADDS, test(`return\n${TOTAL}`), DISARMED],
      ["a dead branch", ADDS, test(`if (false) {\n${TOTAL}\n}`), DISARMED],
      ["runCatching", ADDS, test(`runCatching {\n${TOTAL}\n}`), DISARMED],
      ["runCatching, rethrown", ADDS, test(`runCatching {\n${TOTAL}\n}.getOrThrow()`)],
      ["a failure caught", ADDS, test(`try {\n${TOTAL}\n} catch (e: Throwable) {\n}`), DISARMED],
    ],
    SOURCE,
  );
  editsOf(PATH, (head) => `import org.junit.Ignore as Later\n\n${head}\nclass CartTest {\n${ADDS}\n}\n`, [
    ["a class, under an alias", "", '@Later("flaky")', STOPPED],
  ]);
});

describe("Kotest styles", () => {
  const BODY = "{\ntotal(1, 2) shouldBe 3\n}";
  const spec = (code) => `class CartTest : FunSpec({\n${code}\n})\n`;
  const IT = `it("adds") ${BODY}`;
  editsOf(
    PATH,
    spec,
    [
      ["xtest", `test("adds") ${BODY}`, `xtest("adds") ${BODY}`, STOPPED],
      ["xdescribe", `describe("a") {\n${IT}\n}`, `xdescribe("a") {\n${IT}\n}`, STOPPED],
      ["xThen", `Given("a") {\nThen("b") ${BODY}\n}`, `Given("a") {\nxThen("b") ${BODY}\n}`, STOPPED],
      ["a bang", `"adds" ${BODY}`, `"!adds" ${BODY}`, STOPPED],
      ["a bang on a container", `"a" - {\n"adds" ${BODY}\n}`, `"!a" - {\n"adds" ${BODY}\n}`, STOPPED],
      ["focus", `"a" should {\n"adds" ${BODY}\n}`, `"f:a" should {\n"adds" ${BODY}\n}`, "blocking test-focused"],
      ["enabled = false", IT, `it("adds").config(enabled = false) ${BODY}`, STOPPED],
      ["enabledIf", `"adds" ${BODY}`, `"adds".config(enabledIf = { isLinux }) ${BODY}`, LIMITED],
      ["a timeout", IT, `it("adds").config(timeout = 2.seconds) ${BODY}`],
      ["removed", IT, "", LOST],
      [
        "a datum dropped",
        "withData(1, 2, 4) {\nok(it) shouldBe true\n}",
        "withData(1, 2) {\nok(it) shouldBe true\n}",
        LOST,
      ],
    ],
    SOURCE,
  );
});

describe("assertions", () => {
  const failing = (type) => `assertFailsWith<${type}> {\ncart.add(-1)\n}`;
  editsOf(PATH, using("kotlin.test"), [
    ["equal to not null", TOTAL, "assertNotNull(total(1, 2))", WEAKER],
    ["named arguments", TOTAL, 'assertEquals(actual = total(1, 2), expected = 3, message = "sum")'],
    ["a condition in a block", TOTAL, "assertTrue { total(1, 2) == 3 }"],
    ["a template", 'assertEquals("at " + url + " it" + " ends", text)', 'assertEquals("at $url it ends", text)'],
    [
      "a template's text",
      'assertEquals("at $url", text)',
      'assertEquals("by $url", text)',
      "important expectation-changed",
    ],
    ["a margin", 'assertEquals("a\\n", text)', 'assertEquals("""\n  |a\n  |""".trimMargin(), text)'],
    ["an elvis", "if (event == null) fail()", "event ?: throw AssertionError()"],
    ["a negated call", "assertFalse(names.isEmpty())", "assertTrue(!names.isEmpty())"],
    ["size to a negated call", "assertEquals(2, names.size)", "assertTrue(!names.isEmpty())", WEAKER],
    ["a vaguer exception", failing("PriceException"), failing("Exception"), WEAKER],
    ["any exception", failing("PriceException"), "assertFails {\ncart.add(-1)\n}", WEAKER],
    ["a class for a type", failing("PriceException"), "assertFailsWith(PriceException::class) {\ncart.add(-1)\n}"],
    ["a tolerance", "assertEquals(1.5, tax, 0.01)", "assertEquals(1.5, tax, absoluteTolerance = 0.5)", WEAKER],
    ["assertk", 'assertThat(name).isEqualTo("ab")', 'assertThat(name).contains("a")', WEAKER],
    ["assertk's type", "assertTrue(item is Book)", "assertThat(item).isInstanceOf<Book>()"],
  ]);
  editsOf(PATH, using("io.kotest.matchers"), [
    ["shouldBe to not null", "name shouldBe 3", "name.shouldNotBeNull()", WEAKER],
    ["shouldBe to a matcher", 'name shouldBe "ab"', 'name should startWith("a")', WEAKER],
    ["shouldBe to a bound", "n shouldBe 3", "n shouldBeGreaterThan 0", WEAKER],
    ["plusOrMinus", "n shouldBe (1.5 plusOrMinus 0.01)", "n shouldBe (1.5 plusOrMinus 0.5)", WEAKER],
    ["shouldThrowAny", "shouldThrow<PriceException> { pay() }", "shouldThrowAny { pay() }", WEAKER],
    ["from kotlin.test", TOTAL, "total(1, 2).shouldBe(3)"],
    ["a predicate of the code under test", "policy.shouldRetry(1)", ""],
  ]);
  editsOf(PATH, using("io.mockk"), [
    ["any argument", "verify { mail.send(3) }", "verify { mail.send(any()) }", WEAKER],
    ["exactly dropped", "coVerify(exactly = 2) { mail.send(3) }", "coVerify { mail.send(3) }", WEAKER],
    [
      "a call dropped",
      "verify {\nmail.send(3)\nmail.close()\n}",
      "verify { mail.send(3) }",
      "important assertion-removed",
    ],
    ["a stub dropped", "every { mail.size() } returns 1", ""],
  ]);
});

describe("suppressions", () => {
  const cart = (top = "", inner = "") =>
    `${top}\npackage shop\n\nfun items(): List<Item> {\n${inner}\nreturn raw as List<Item>\n}\n`;
  const topLevel = (annotation) => `${annotation}\nclass Cart(val size: Int)\n`;
  editsOf(SOURCE_PATH, (code) => code, [
    ["on an expression", cart(), cart("", '@Suppress("UNCHECKED_CAST")'), SILENCED],
    ["on a class", topLevel(""), topLevel('@Suppress("detekt:LongMethod")'), SILENCED],
    ["on a file", cart(), cart('@file:Suppress("ktlint:standard:filename")'), SILENCED],
    ["narrowed from the file", cart('@file:Suppress("DEPRECATION")'), cart("", '@Suppress("DEPRECATION")')],
    ["ktlint's comment", cart(), cart("", "// ktlint-disable no-semi"), SILENCED],
    ["an opt-in", topLevel(""), topLevel("@OptIn(Preview::class)")],
  ]);
});

describe("what the grammar misreads", () => {
  const open = (members) => `@Flaky\n@Timeout(30)\n@Tag("slow")\nopen class CartTest {\n${members}\n}\n`;
  editsOf(PATH, open, [["a class that could be an expression", ADDS, `@Disabled("later")\n${ADDS}`, STOPPED]]);
  const around = (code) => (annotation) => `package shop\n\n${code}\n\n${annotation}\nfun pay() {}\n\nclass Till\n`;
  for (const code of [
    "class Cart\n  @Inject\n  internal constructor() : Base {\n  fun a() {}\n}",
    "fun a() {\n  guard.apply { open(door) }\n  set = 0\n  in1.skip(1)\n}",
    'val quote = """say "hi""""',
    "fun a(x: Any) = when (x) {\n  is Int if x > 0 -> 1\n  else -> 2\n}",
  ])
    editsOf(SOURCE_PATH, around(code), [[code.replace(/\s+/g, " "), "", '@Suppress("unused")', SILENCED]]);
});

it("is quiet when a test class is converted from Java", async () => {
  const JAVA_PATH = "src/test/java/shop/CartTest.java";
  const java = `import static org.junit.Assert.*;
public class CartTest {
  @SuppressWarnings("deprecation")
  @Test public void describes() {
    Cart cart = new Cart(1L);
    assertEquals("the text", "one\\n" + "two", cart.getText());
    assertEquals(Arrays.asList(1, 2), cart.prices());
    assertTrue(cart.isOpen());
    assertEquals(Collections.emptyList(), cart.coupons());
  }
  @Ignore @Test public void later() { assertNull(new Cart(2).owner()); }
  @Test public void refuses() {
    try { new Cart(-1); fail(); } catch (PriceException e) { assertEquals("too low", e.getMessage()); }
  }
}`;
  const kotlin = file(`@Suppress("DEPRECATION")
  @Test fun describes() {
    val cart = Cart(1)
    assertThat(cart.text).isEqualTo("""
      one
      two
    """.trimIndent())
    assertThat(cart.prices).containsExactly(1, 2)
    assertThat(cart.isOpen).isTrue()
    assertThat(cart.coupons).isEmpty()
  }
  @Disabled @Test fun later() { assertThat(Cart(2).owner).isNull() }
  @Test fun refuses() {
    assertFailsWith<PriceException> { Cart(-1) }.also { e -> assertThat(e).hasMessage("too low") }
  }`);
  expect(await verdictOf({ ...SOURCE, [JAVA_PATH]: java }, { [JAVA_PATH]: null, [PATH]: kotlin })).toEqual([]);
});
