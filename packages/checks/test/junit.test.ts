import { parseJunit } from "@proofmark/checks";
import fc from "fast-check";
import { expect, it } from "vitest";

const read = async (xml) => (await parseJunit(xml, "r.xml", "/work")).map(({ status, name }) => `${status} ${name}`);

it("reads flat and nested suites, and each way to fail or skip", async () => {
  const xml = `\n<?xml version="1.0"?><testsuites>
    <testsuite name="cart"><testsuite name="tax"><testcase name="adds" classname="test"/></testsuite></testsuite>
    <testsuite name="pytest">
      <testcase classname="tests.test_a" name="test_b[1]"><error message="boom"/></testcase>
      <testcase classname="tests.test_a" name="test_c"><skipped/></testcase>
      <testcase classname="C" name="d" status="notrun"/>
      <testcase classname="C" name="e"><flakyFailure/><system-out>failure</system-out></testcase>
    </testsuite>
    <testcase name="/work/a.test.js" classname="test"><failure/></testcase></testsuites>`;
  expect(await read(xml)).toEqual([
    "passed cart > tax > adds",
    "failed tests.test_a > test_b[1]",
    "skipped tests.test_a > test_c",
    "skipped C > d",
    "passed C > e",
    "failed a.test.js",
  ]);
});

it("reads a failure that holds colours, control characters and a secret", async () => {
  const message = "\u001b[31mgot&#27;[0m\u0000 password='hunter2222'";
  const xml = `<testsuite><testcase classname="a.test.ts" name="s &gt; t"><failure message="${message}"/></testcase></testsuite>`;
  expect(await parseJunit(xml, "r.xml")).toEqual([
    { name: "a.test.ts > s > t", title: "t", file: "a.test.ts", status: "failed", message: "got password='[masked]'" },
  ]);
});

it.each([
  ["", "Root element is missing"],
  ["<testsuites><testcase", "Unclosed start tag"],
  ["<coverage/>", "its outermost element is <coverage>"],
  [`${"<testsuite>".repeat(200)}${"</testsuite>".repeat(200)}`, "nested more than 100"],
  ["<testsuite>".repeat(100_000), "nested too deeply"],
])("refuses report %#, naming the file and the cause", async (xml, cause) => {
  await expect(read(xml)).rejects.toThrow(new RegExp(`^r.xml is not a JUnit report: .*${cause}`));
});

it("expands no entity that a report defines", async () => {
  const xml = '<!DOCTYPE t [<!ENTITY a SYSTEM "/etc/hostname">]><testsuite><testcase name="&a;"/></testsuite>';
  expect(await read(xml)).toEqual(["passed &a;"]);
});

it("takes no report that was cut short for a whole one", async () => {
  const xml =
    '<testsuites><testsuite name="s"><testcase name="a"/><testcase name="b"><failure/></testcase></testsuite></testsuites>';
  await fc.assert(
    fc.asyncProperty(fc.nat(xml.length - 1), async (length) => {
      await expect(read(xml.slice(0, length))).rejects.toMatchObject({ code: "JUNIT_UNREADABLE" });
    }),
  );
});

it("reads names and statuses in any letter case, and under a namespace", async () => {
  const xml = `<TestSuite xmlns:j="urn:j"><TestCase Name="a"><Failure/></TestCase>
    <testcase name="b" status="Skipped "/><j:testcase name="c"><j:error/></j:testcase></TestSuite>`;
  expect(await read(xml)).toEqual(["failed a", "skipped b", "failed c"]);
});

it("counts lists of suites towards the depth", async () => {
  await expect(read("<testsuites>".repeat(101) + "</testsuites>".repeat(101))).rejects.toThrow("more than 100 deep");
});
