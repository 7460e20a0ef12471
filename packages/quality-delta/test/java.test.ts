import { describe, expect, it } from "vitest";
import { editsOf, verdictOf } from "./judge";

const PATH = "src/test/java/shop/CartTest.java";
const SOURCE_PATH = "src/main/java/shop/Cart.java";
const SOURCE = { [SOURCE_PATH]: "package shop;\nclass Cart { int total(int a, int b) { return a + b; } }\n" };
const JUPITER = "import org.junit.jupiter.api.*;\nimport static org.junit.jupiter.api.Assertions.*;";
const CHECK = "assertEquals(3, cart.total(1, 2));";
const method = (head, first = "") => `${head} adds() { ${first} ${CHECK} }`;
const ADDS = method("@Test void");
const suite = (members, head = "class CartTest") => `${head} {\n${members}\n}`;
const file = (members) => `${JUPITER}\n${suite(members)}\n`;
const marked = (annotation) => `${annotation} ${ADDS}`;
const opening = (first) => method("@Test void", first);

const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";
const SILENCED = "important lint-suppression";

describe("skips", () => {
  editsOf(PATH, file, [
    ["@Disabled", ADDS, marked('@Disabled("later")'), STOPPED],
    ["@Ignore, with its package", ADDS, marked("@org.junit.Ignore"), STOPPED],
    ["@ExpectedToFail", ADDS, marked("@ExpectedToFail"), STOPPED],
    ["a tag", ADDS, marked('@Tag("slow")')],
    ["@DisabledOnOs", ADDS, marked("@DisabledOnOs(WINDOWS)"), LIMITED],
    ["@EnabledIfSystemProperty", ADDS, marked('@EnabledIfSystemProperty(named = "ci", matches = "1")'), LIMITED],
    ["disabled on one more", marked("@DisabledOnOs(MAC)"), marked("@DisabledOnOs({MAC, WINDOWS})"), LIMITED],
    ["disabled on one fewer", marked("@DisabledOnOs({OS.MAC, OS.WINDOWS})"), marked("@DisabledOnOs(MAC)")],
    ["enabled on one fewer", marked("@EnabledOnOs({MAC, LINUX})"), marked("@EnabledOnOs(MAC)"), LIMITED],
    ["enabled on one more", marked("@EnabledOnOs(MAC)"), marked("@EnabledOnOs({MAC, LINUX})")],
    ["@Ignore respelt", marked("@Ignore"), marked("@Disabled")],
    ["TestNG's switch", ADDS, method("@Test(enabled = false) void"), STOPPED],
    ["TestNG's switch, on", ADDS, method("@Test(enabled = true) void")],
    ["an assumption", ADDS, opening("assumeTrue(isLinux());"), LIMITED],
    ["an assumption that never holds", ADDS, opening('Assumptions.assumeTrue(false, "later");'), STOPPED],
    ["the same with the message first", ADDS, opening('Assume.assumeFalse("later", true);'), STOPPED],
    ["an assumption that always holds", ADDS, opening("assumeTrue(true);")],
    ["AssertJ's assumption", ADDS, opening("assumeThat(version).isGreaterThan(8);"), LIMITED],
    ["a project's own assumption", ADDS, opening("platform.assumeNotAndroid();"), LIMITED],
    ["code that assumes a role", ADDS, opening("client.assumeRole(request);")],
    ["abort", ADDS, opening("Assumptions.abort();"), STOPPED],
    ["a request's abort", ADDS, opening("request.abort();")],
    ["a SkipException", ADDS, opening('if (offline) throw new SkipException("no network");'), LIMITED],
    ["a hook", `@BeforeEach void up() {}\n${ADDS}`, `@BeforeEach void up() { assumeTrue(false); }\n${ADDS}`, STOPPED],
    ["a nested class", suite(ADDS, "@Nested class A"), suite(ADDS, "@Disabled @Nested class A"), STOPPED],
  ]);
});

describe("discovery", () => {
  const values = (list) => `@ParameterizedTest @ValueSource(ints = {${list}}) void t(int n) { assertTrue(ok(n)); }`;
  const csv = (rows) => `@ParameterizedTest @CsvSource(textBlock = """\n${rows}\n""") void t(int a) { check(a); }`;
  const provided = (annotation, provider) => (rows) =>
    `${annotation} void t(int a, int b) { assertEquals(b, twice(a)); }\n${provider.replace("ROWS", rows)}`;
  const stream = provided(
    '@ParameterizedTest @MethodSource("all")',
    "static Stream<?> all() { return Stream.of(ROWS); }",
  );
  const array = provided(
    '@Test(dataProvider = "pairs")',
    '@DataProvider(name = "pairs") Object[][] all() { return new Object[][] {ROWS}; }',
  );
  editsOf(
    PATH,
    file,
    [
      ["the annotation dropped", ADDS, method("void"), LOST],
      ["traded for one that may be composed from it", ADDS, method("@Fast void"), "important test-removed"],
      ["traded for a tag", ADDS, method('@Tag("fast") void'), LOST],
      ["dropped, with another one left", marked("@Fast"), method("@Fast void"), LOST],
      ["made private", ADDS, method("@Test private void"), LOST],
      ["made static", ADDS, method("@Test static void"), LOST],
      ["commented out", ADDS, `// ${ADDS}`, LOST],
      ["@Nested dropped", suite(ADDS, "@Nested class A"), suite(ADDS, "class A"), LOST],
      ["moved into a nested class", ADDS, suite(ADDS, "@Nested class A")],
      ["renamed", ADDS, ADDS.replace("adds", "sumsTwoPrices")],
      ["repeated", ADDS, method("@RepeatedTest(3) void")],
      ["a value dropped", values("1, 2, 3"), values("1, 3"), LOST],
      ["a value added", values("1, 3"), values("1, 2, 3")],
      ["a line of CSV dropped", csv("1, 2\n3, 4"), csv("1, 2"), LOST],
      ["a comment in CSV dropped", csv("# a, b\n1, 2"), csv("1, 2")],
      ["a provided row dropped", stream("arguments(1, 2), arguments(3, 6)"), stream("arguments(1, 2)"), LOST],
      ["a TestNG row dropped", array("{1, 2}, {3, 6}"), array("{1, 2}"), LOST],
    ],
    SOURCE,
  );

  const junit3 = (name) => suite(`public void ${name}() { ${CHECK} }`, "public class CartTest extends TestCase");
  const junit4 = (annotation) =>
    `import org.junit.*;\n${suite(`${annotation} public void testAdds() { ${CHECK} }`, "class CartTest extends Base")}`;
  const testng = (access) => suite(method(`${access} void`), "@Test public class CartTest");
  editsOf(
    PATH,
    (code) => code,
    [
      ["JUnit 3's prefix dropped", junit3("testAdds"), junit3("ignoredTestAdds"), LOST],
      ["JUnit 3 to 4", junit3("testAdds"), junit4("@Test")],
      ["JUnit 3 to 4, without the annotation", junit3("testAdds"), junit4(""), LOST],
      ["no longer public in a TestNG class", testng("public"), testng(""), LOST],
    ],
    SOURCE,
  );

  it.each([
    ["src/test/java/shop/CartChecks.java", [LOST]],
    ["src/main/java/shop/CartTest.java", [LOST]],
    ["src/test/java/shop/CartIT.java", []],
    ["src/test/java/shop/AbstractCart.java", []],
  ])("moving a class to %s", async (path, expected) => {
    expect(await verdictOf({ ...SOURCE, [PATH]: file(ADDS) }, { [PATH]: null, [path]: file(ADDS) })).toEqual(expected);
  });

  it("lets a class take any name under Gradle", async () => {
    const moved = { [PATH]: null, "src/test/java/shop/CartChecks.java": file(ADDS) };
    expect(await verdictOf({ ...SOURCE, "build.gradle": "", [PATH]: file(ADDS) }, moved)).toEqual([]);
  });
});

describe("suppressions", () => {
  const cart = (first = "", second = "", local = "") =>
    `${first}\nList<Item> items() {\n${local}\nList<Item> found = (List<Item>) raw;\nreturn found;\n}\n${second}\nvoid clear(int from) {}`;
  const UNCHECKED = '@SuppressWarnings("unchecked")';
  const several = (rules) => cart(`@SuppressWarnings({\n${rules.map((rule) => `  "${rule}",\n`).join("")}})`);
  editsOf(SOURCE_PATH, (members) => suite(members, "class Cart"), [
    ["@SuppressWarnings", cart(), cart(UNCHECKED), SILENCED],
    ["one more rule, on a line of its own", several(["unchecked"]), several(["unchecked", "PMD.Foo"]), SILENCED],
    ["one rule fewer", several(["unchecked", "rawtypes"]), several(["unchecked"])],
    ["narrowed to a variable", cart(UNCHECKED), cart("", "", UNCHECKED)],
    ["dropped here and added there", cart(UNCHECKED), cart("", UNCHECKED), SILENCED],
    ["SpotBugs", cart(), cart('@SuppressFBWarnings("EI_EXPOSE_REP")'), SILENCED],
    [
      "with a reason",
      cart(),
      cart('@SuppressFBWarnings(value = "X", justification = "y")'),
      "suggestion lint-suppression",
    ],
    ["PMD", cart(), cart("// NOPMD"), SILENCED],
    ["Sonar", cart(), cart("// NOSONAR"), SILENCED],
    ["Checkstyle", cart(), cart("// CHECKSTYLE:OFF", "// CHECKSTYLE:ON"), SILENCED],
    ["IntelliJ", cart(), cart("", "", "//noinspection unchecked"), SILENCED],
    ["a formatter's comment", cart(), cart("// @formatter:off")],
    ["in a string", cart(), cart('String s = "@SuppressWarnings(\\"all\\") // NOSONAR";')],
    ["a bare @Generated", cart(), cart("@lombok.Generated"), "important coverage-ignored"],
    ["a marker made for JaCoCo", cart(), cart("@ExcludeFromJacocoGeneratedReport"), "important coverage-ignored"],
    ["JPA's @GeneratedValue", cart(), cart("@GeneratedValue")],
  ]);
});
