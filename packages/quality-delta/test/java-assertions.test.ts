import { describe } from "vitest";
import { editsOf } from "./judge";

const PATH = "src/test/java/shop/CartTest.java";
const JUNIT4 = "org.junit.Assert";
const JUPITER = "org.junit.jupiter.api.Assertions";
const ASSERTJ = "org.assertj.core.api.Assertions";
const TRUTH = "com.google.common.truth.Truth";
const file = (library, code, annotation = "@Test") =>
  `import static ${library}.*;\nclass CartTest {\n${annotation} void adds() {\n${code}\n}\n}\n`;
const using = (library) => (code) => file(library, `assertEquals(1, cart.id());\n${code}`);

const WEAKER = "important assertion-weakened";
const REMOVED = "important assertion-removed";
const CHANGED = "important expectation-changed";
const DISARMED = "blocking assertion-weakened";
const TOTAL = "assertEquals(3, cart.total());";
const throwing = (type) => `assertThrows(${type}.class, () -> cart.add(-1));`;
const catching = (type, last = "fail();") => `try { cart.add(-1); ${last} } catch (${type} expected) {}`;

describe("JUnit and TestNG", () => {
  editsOf(PATH, using(JUNIT4), [
    ["equal to not null", TOTAL, "assertNotNull(cart.total());", WEAKER],
    ["equal to a bound", TOTAL, "assertTrue(cart.total() > 0);", WEAKER],
    ["another value", TOTAL, "assertEquals(4, cart.total());", CHANGED],
    ["a message comes first", 'assertEquals("a", 3, cart.total());', 'assertEquals("b", 3L, cart.total());'],
    ["a wider tolerance", "assertEquals(1.5, tax, 0.001);", 'assertEquals("tax", 1.5, tax, 0.1);', WEAKER],
    ["a narrower tolerance", "assertEquals(1.5, tax, 0.1);", "assertEquals(1.5, tax, 1e-3);"],
    ["same to equal", "assertSame(first, cart.get());", "assertEquals(first, cart.get());", WEAKER],
    ["a string split in two", 'assertEquals("one two", name);', 'assertEquals("one " + "two", name);'],
    ["split after a variable", 'assertEquals(id + " a b", name);', 'assertEquals(id + " a" + " b", name);'],
    ["two equal objects", "assertEquals(a, b);", "assertEquals(new Price(1), new Price(1));"],
    ["a text block", 'assertEquals("a\\n\\"b\\"\\n", name);', 'assertEquals("""\n  a\n  "b"\n  """, name);'],
    ["one of two removed", TOTAL, "", REMOVED],
    ["a vaguer exception", throwing("PriceException"), throwing("Exception"), WEAKER],
    ["a vaguer catch", catching("PriceException"), catching("Exception"), WEAKER],
    ["fail() dropped", catching("PriceException"), catching("PriceException", ""), REMOVED],
    ["try and fail to assertThrows", catching("PriceException"), throwing("PriceException")],
    ["an exception left to fail the test", "try { cart.save(); } catch (IOException e) { fail(); }", "cart.save();"],
  ]);
  editsOf(PATH, using(JUPITER), [
    ["a message comes last", 'assertEquals("a", name, "was");', 'assertEquals("a", name, "is");'],
    ["the value before it counts", 'assertEquals("a", name, "was");', 'assertEquals("b", name, "was");', CHANGED],
    ["grouped", TOTAL, "assertAll(() -> assertEquals(3, cart.total()));"],
  ]);
  editsOf(PATH, using("org.testng.Assert"), [
    ["the actual value comes first", "assertEquals(cart.total(), sum);", "assertNotNull(cart.total());", WEAKER],
  ]);
  editsOf(PATH, (code) => file(JUPITER, code), [
    ["a tautology", TOTAL, "assertTrue(true);", DISARMED],
    ["an early return", TOTAL, `if (true) return;\n${TOTAL}`, DISARMED],
    ["a failure caught", TOTAL, `try { ${TOTAL} } catch (AssertionError e) { e.printStackTrace(); }`, DISARMED],
    ["a catch that lets failures through", TOTAL, `try { ${TOTAL} } catch (Exception e) {}`],
    ["a subject with no matcher", TOTAL, "assertThat(cart.total() == 3);", DISARMED],
    ["moved into a helper", TOTAL, "totals(3); }\nvoid totals(int sum) { assertEquals(sum, cart.total());"],
  ]);
  const expecting = (type) => file(JUNIT4, "cart.add(-1);", `@Test(expected = ${type}.class)`);
  editsOf(PATH, (code) => code, [
    ["a vaguer expected =", expecting("PriceException"), expecting("Exception"), WEAKER],
    ["expected = to assertThrows", expecting("PriceException"), file(JUPITER, throwing("PriceException"))],
    ["expected = dropped", expecting("PriceException"), file(JUNIT4, "cart.add(-1);"), "blocking assertion-removed"],
  ]);
});

describe("fluent libraries", () => {
  const that = (chain) => `assertThat(names)${chain};`;
  const thrown = (chain) => `assertThatThrownBy(() -> cart.add(-1)).isInstanceOf(PriceException.class)${chain};`;
  editsOf(PATH, using(ASSERTJ), [
    ["exactly to contains", that('.containsExactly("a", "b")'), that('.contains("a", "b")'), WEAKER],
    ["in any order", that('.containsExactly("a", "b")'), that('.containsExactlyInAnyOrder("a", "b")'), WEAKER],
    ["size to not empty", that(".hasSize(2)"), that(".isNotEmpty()"), WEAKER],
    ["a link dropped", that('.hasSize(2).contains("a")'), that(".hasSize(2)"), REMOVED],
    ["a wider range", "assertThat(n).isBetween(1, 5);", "assertThat(n).isBetween(1, 50);", WEAKER],
    ["a map to one entry", that('.isEqualTo(Map.of("a", 1, "b", 2))'), that('.containsEntry("a", 1)'), WEAKER],
    ["a description", that(".hasSize(2)"), that('.as("names").hasSize(2)')],
    ["an inclusive bound", "assertThat(n).isPositive();", "assertThat(n).isGreaterThanOrEqualTo(0);", WEAKER],
    ["a wider offset", "assertThat(n).isCloseTo(1, within(0.1));", "assertThat(n).isCloseTo(1, within(0.5));", WEAKER],
    ["a part of the message", thrown('.hasMessage("too low")'), thrown('.hasMessageContaining("low")'), WEAKER],
  ]);
  editsOf(PATH, using(TRUTH), [
    ["inOrder dropped", that('.containsExactly("a", "b").inOrder()'), that('.containsExactly("a", "b")'), WEAKER],
    ["a wider isWithin", "assertThat(n).isWithin(0.1).of(1);", "assertThat(n).isWithin(0.5).of(1);", WEAKER],
    ["with a message", that(".hasSize(2)"), 'assertWithMessage("names").that(names).hasSize(2);'],
  ]);
  editsOf(PATH, using("org.hamcrest.Matchers"), [
    ["is to containsString", 'assertThat(name, is("ab"));', 'assertThat(name, containsString("a"));', WEAKER],
    ["equalTo to notNullValue", "assertThat(n, is(equalTo(3)));", "assertThat(n, is(notNullValue()));", WEAKER],
    ["contains to hasItem", 'assertThat(names, contains("a"));', 'assertThat(names, hasItem("a"));', WEAKER],
    ["one more outcome", "assertThat(n, anyOf(is(1), is(2)));", "assertThat(n, anyOf(is(1), is(2), is(3)));", WEAKER],
    ["either as anyOf", "assertThat(n, either(is(1)).or(is(2)));", "assertThat(n, anyOf(is(1), is(2)));"],
    ["with a reason", "assertThat(n, is(3));", 'assertThat("count", n, equalTo(3));'],
  ]);
});

describe("a rewrite in another library is quiet", () => {
  editsOf(
    PATH,
    (code) => code,
    [
      [TOTAL, "assertThat(cart.total()).isEqualTo(3);"],
      ["assertEquals(2, names.size());", "assertThat(names).hasSize(2);"],
      ["assertEquals(0, names.size());", "assertThat(names).isEmpty();"],
      ["assertFalse(names.isEmpty());", "assertThat(names).isNotEmpty();"],
      ['assertTrue(name.startsWith("a"));', 'assertThat(name).startsWith("a");'],
      ['assertFalse(names.contains("a"));', 'assertThat(names).doesNotContain("a");'],
      ["assertTrue(item instanceof Book);", "assertThat(item).isInstanceOf(Book.class);"],
      ["assertTrue(n >= 2);", "assertThat(n).isAtLeast(2);"],
      ["assertEquals(1.5, tax, 0.01);", "assertThat(tax).isWithin(0.01).of(1.5);"],
      ["assertEquals(1.5, tax, 0);", "assertThat(tax).isEqualTo(1.5);"],
      ['assertEquals("no", e.getMessage());', 'assertThat(e).hasMessageThat().isEqualTo("no");'],
      ['assertEquals(Arrays.asList("a", "b"), names);', 'assertThat(names).containsExactly("a", "b").inOrder();'],
      ['assertEquals(1, prices.get("a"));', 'assertThat(prices).containsEntry("a", 1);'],
      ["assertTrue(found.isPresent());", "assertThat(found).isPresent();"],
    ].map(([before, after]) => [after, file(JUNIT4, before), file(TRUTH, after)]),
  );
});

describe("Mockito", () => {
  const SENT = "verify(mail).send(3);";
  editsOf(PATH, using("org.mockito.Mockito"), [
    ["any argument", SENT, "verify(mail).send(anyInt());", WEAKER],
    ["at least once", SENT, "verify(mail, atLeastOnce()).send(3);", WEAKER],
    ["the default spelt out", SENT, "verify(mail, times(1)).send(eq(3));"],
    ["BDD style", SENT, "then(mail).should().send(3);"],
    ["removed", "verify(mail, never()).close();", "", REMOVED],
    ["no more interactions, removed", "verifyNoMoreInteractions(mail);", "", REMOVED],
    ["a stub removed", "when(mail.size()).thenReturn(1);", ""],
  ]);
});
