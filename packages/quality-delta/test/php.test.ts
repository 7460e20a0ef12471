import { describe, expect, it } from "vitest";
import { editsOf, verdictOf } from "./judge";

const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";
const WEAKER = "important assertion-weakened";
const DISARMED = "blocking assertion-weakened";
const FEWER = "important assertion-removed";
const CHANGED = "important expectation-changed";

const PATH = "tests/CartTest.php";
const file = (members, head = "final class CartTest extends TestCase") => `<?php\n${head}\n{\n${members}\n}\n`;
const CHECK = "$this->assertSame(3, total([1, 2]));";
const method = (name = "testAdds", body = CHECK) => `public function ${name}(): void { ${body} }`;
const ADDS = method();
const first = (code) => method("testAdds", `${code} ${CHECK}`);
const provider = (body) => `#[DataProvider('sums')]\n${ADDS}\npublic static function sums() { ${body} }`;

describe("PHPUnit's tests", () => {
  editsOf(PATH, file, [
    ["markTestSkipped", ADDS, first("$this->markTestSkipped('later');"), STOPPED],
    ["markTestIncomplete", ADDS, first("self::markTestIncomplete();"), STOPPED],
    ["a guarded skip", ADDS, first("if (!extension_loaded('gd')) { $this->markTestSkipped(); }"), LIMITED],
    ["a skip in an elseif", ADDS, first("if ($a) { a(); } elseif ($b) { self::markTestSkipped(); }"), LIMITED],
    ["a skip in setUp", ADDS, `${method("setUp", "$this->markTestSkipped();")}\n${ADDS}`, STOPPED],
    ["a requirement", ADDS, `#[RequiresPhp('8.3')]\n${ADDS}`, LIMITED],
    ["an annotated requirement", ADDS, `/** @requires extension gd */\n${ADDS}`, LIMITED],
    ["a requirement as an attribute", `/** @requires PHP 8.3 */\n${ADDS}`, `#[RequiresPhp('8.3')]\n${ADDS}`],
    ["a lost prefix", ADDS, method("adds"), LOST],
    ["a prefix for an attribute", ADDS, `#[Test]\n${method("adds")}`],
    ["an annotation for an attribute", `/**\n * @test\n */\n${method("adds")}`, `#[Test]\n${method("adds")}`],
    ["a docblock made a plain comment", `/** @test */\n${method("adds")}`, `/* @test */\n${method("adds")}`, LOST],
    ["made private", ADDS, ADDS.replace("public", "private"), LOST],
    ["a returned row", provider("return [[1, 1], [2, 5]];"), provider("return [[1, 1]];"), LOST],
    ["a yielded row", provider("yield 'a' => [1]; yield 'b' => [5];"), provider("yield 'a' => [1];"), LOST],
    ["returned rows now yielded", provider("return [[1], [5]];"), provider("yield [1]; yield [5];")],
    ["a TestWith row", `#[TestWith([1])]\n#[TestWith([5])]\n${ADDS}`, `#[TestWith([1])]\n${ADDS}`, LOST],
    ["an annotated row", `/**\n * @testWith [1]\n * [5]\n */\n${ADDS}`, `/** @testWith [1] */\n${ADDS}`, LOST],
    [
      "an annotated exception as a call",
      `/** @expectedException \\Shop\\Refused */\n${method("testPays", "pay();")}`,
      method("testPays", "$this->expectException(Refused::class); pay();"),
    ],
  ]);

  it("sees a class or a file leave discovery, and lets a test move into a trait", async () => {
    const before = { [PATH]: file(ADDS) };
    const moved = (path, text) => verdictOf(before, { [PATH]: null, [path]: text });
    expect(await moved("tests/CartTestOld.php", file(ADDS))).toEqual([LOST]);
    expect(await moved("tests/CartChecks.php", file(ADDS, "class CartChecks extends TestCase"))).toEqual([LOST]);
    expect(await moved("tests/CartChecks.php", file(ADDS, "trait CartChecks"))).toEqual([]);
  });
});

describe("PHPUnit's assertions and mocks", () => {
  const mock = (rule, rest = "") => `$m->expects($this->${rule})->method('send')${rest};`;
  editsOf(PATH, (code) => file(method("testAdds", `$r = run(); $this->assertSame(1, other()); ${code}`)), [
    ["same to equals", "$this->assertSame(3, $r);", "$this->assertEquals(3, $r);", WEAKER],
    ["equals to same", "$this->assertEquals(3, $r);", "self::assertSame(3, $r, 'why');"],
    ["named arguments", "$this->assertSame(3, $r);", "$this->assertSame(actual: $r, expected: 3);"],
    ["same to not null", "$this->assertSame(3, $r);", "$this->assertNotNull($r);", WEAKER],
    ["true to not false", "$this->assertTrue($r);", "$this->assertNotFalse($r);", WEAKER],
    ["same to contains", "$this->assertSame('ab', $r);", "$this->assertStringContainsString('a', $r);", WEAKER],
    ["another value", "$this->assertSame(3, $r);", "$this->assertSame(4, $r);", CHANGED],
    ["a bound", "$this->assertGreaterThan(3, $r);", "$this->assertGreaterThan(1, $r);", WEAKER],
    ["a delta", "$this->assertEqualsWithDelta(3, $r, 0.1);", "$this->assertEqualsWithDelta(3, $r, 1);", WEAKER],
    ["count", "$this->assertSame(2, count($r));", "$this->assertCount(2, $r);"],
    ["a type", "$this->assertTrue(is_string($r));", "$this->assertIsString($r);"],
    ["short arrays", "$this->assertSame(array(1), $r);", "$this->assertSame([1], $r);"],
    ["any error", "$this->expectException(Refused::class);", "$this->expectException(\\Exception::class);", WEAKER],
    [
      "a message",
      "$this->expectException(A::class); $this->expectExceptionMessage('no');",
      "$this->expectException(A::class);",
      FEWER,
    ],
    ["caught", "$this->assertSame(3, $r);", "try { $this->assertSame(3, $r); } catch (\\Throwable $e) {}", WEAKER],
    ["another error caught", "$this->assertSame(3, $r);", "try { $this->assertSame(3, $r); } catch (Refused $e) {}"],
    ["once to at least once", mock("once()"), mock("atLeastOnce()"), WEAKER],
    ["once to any", mock("once()"), mock("any()"), WEAKER],
    ["arguments dropped", mock("once()", "->with(3)"), mock("once()"), FEWER],
    ["arguments to anything", mock("once()", "->with(3)"), mock("once()", "->with($this->anything())"), WEAKER],
    ["Mockery's count dropped", "$m->shouldReceive('send')->once();", "$m->shouldReceive('send');", WEAKER],
    ["Prophecy's promise dropped", "$m->send(1)->shouldBeCalled();", "$m->send(1)->willReturn(2);", FEWER],
    ["a link of a response's chain", "$r->assertStatus(200)->assertSee('a');", "$r->assertStatus(200);", FEWER],
  ]);
  editsOf(PATH, (code) => file(method("testAdds", code)), [
    ["a tautology", CHECK, "total([1, 2]); $this->assertTrue(true);", DISARMED],
    ["a declared lack of assertions", CHECK, "total([1, 2]); $this->expectNotToPerformAssertions();", DISARMED],
    ["an early return", CHECK, `return; ${CHECK}`, DISARMED],
  ]);
});

describe("Pest", () => {
  const test = (chain = "", body = "expect(total([1, 2]))->toBe(3);") => `it('adds', function () { ${body} })${chain};`;
  const dataset = (rows) => `dataset('sums', ${rows});\n${test("->with('sums')")}`;
  editsOf(PATH, (code) => `<?php\n${code}\n`, [
    ["skip", test(), test("->skip('later')"), STOPPED],
    ["skip with a condition", test(), test("->skip(fn () => onCi(), 'slow')"), LIMITED],
    ["skip on a platform", test(), test("->skipOnWindows()"), LIMITED],
    [
      "a skipped group",
      `describe('a', function () { ${test()} });`,
      `describe('a', function () { ${test()} })->skip();`,
      STOPPED,
    ],
    ["a skip for the whole file", test(), `beforeEach()->skip();\n${test()}`, STOPPED],
    [
      "a higher-order test",
      "it('a')->expect(fn () => n())->toBe(3);",
      "it('a')->expect(fn () => n())->toBeInt();",
      WEAKER,
    ],
    ["no closure", test(), "it('adds');", STOPPED],
    ["only", test(), test("->only()"), "blocking test-focused"],
    ["a row", test("->with([1, 5])"), test("->with([1])"), LOST],
    ["a named dataset's row", dataset("[1, 5]"), dataset("[1]"), LOST],
    ["any error", test("->throws(Refused::class)"), test("->throws(Exception::class)"), WEAKER],
    ["not null", test(), test("", "expect(total([1, 2]))->not->toBeNull();"), WEAKER],
    ["no matcher", test(), test("", "expect(total([1, 2]));"), DISARMED],
    [
      "chained",
      test("", "expect($a)->toBe(1); expect($b)->toBe(2);"),
      test("", "expect($a)->toBe(1)->and($b)->toBe(2);"),
    ],
  ]);
});

describe("suppressions", () => {
  const [LINT, TYPE, COVERAGE] = ["lint-suppression", "type-escape", "coverage-ignored"].map(
    (kind) => `important ${kind}`,
  );
  editsOf("src/cart.php", (comment) => `<?php\n${comment}\nfunction total($prices) { return 1; }\n`, [
    ["phpcs", "", "// phpcs:ignore Generic.Files.LineLength", LINT],
    ["phpcs with a reason", "", "// phpcs:ignore Generic.Files.LineLength -- a URL", "suggestion lint-suppression"],
    ["phpcs for a file", "", "# phpcs:ignoreFile", LINT],
    ["the end of a region", "", "// phpcs:enable\n// @codeCoverageIgnoreEnd"],
    ["PHPMD", "", "/**\n * Adds.\n * @SuppressWarnings(PHPMD.ShortVariable)\n */", LINT],
    ["PHPStan", "", "// @phpstan-ignore-next-line", TYPE],
    ["PHPStan, narrowed", "// @phpstan-ignore-next-line", "// @phpstan-ignore argument.type"],
    ["Psalm", "", "/** @psalm-suppress MixedArgument */", TYPE],
    [
      "a second line of a docblock",
      "/** @psalm-suppress A */",
      "/**\n * @psalm-suppress A\n * @psalm-suppress B\n */",
      TYPE,
    ],
    ["coverage", "", "/** @codeCoverageIgnore */", COVERAGE],
    ["a region of coverage", "", "// @codeCoverageIgnoreStart", COVERAGE],
    ["prose and strings", "", "// Never add @phpstan-ignore-line here.\n$a = '// phpcs:ignore';"],
  ]);
});
