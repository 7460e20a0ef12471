import { messageOf, ProofmarkError, shorten } from "@proofmark/core";
import type { XmlElement } from "@rgrove/parse-xml";
import type { NamedTest } from "./result";

export interface TestCase extends NamedTest {
  status: "passed" | "failed" | "skipped";
  /** It passed on a retry. */
  flaky?: boolean;
}

/** Whole and unmasked, so that two runs can be compared. Mask it before it is shown. */
export interface TestText {
  failures: { message: string; body: string }[];
  output: string;
}

export interface JunitReport {
  cases: TestCase[];
  texts: Map<TestCase, TestText>;
  /** Some runners capture output by the suite, and not by the test. */
  suites: { name: string; output: string }[];
  /** Failures that belong to no test, as when a suite could not start. */
  suiteFaults: string[];
  /** The runner lets no two tests share a name, so a name that repeats is a retry. */
  hasUniqueNames: boolean;
  /** Its outermost element is one suite, and not a list of them. */
  isOneSuite: boolean;
}

const MAX_DEPTH = 100;
const MESSAGE_LENGTH = 300;
const COLOUR = /(?:\p{Cc}|&#(?:27|x1b);|#x1B)\[[\d;]{0,20}m/giu;
/** Runners copy a test's output into the report as it is, though XML forbids these. */
const FORBIDDEN = /[^\P{Cc}\t\n\r]|[\ufffe\uffff]|&#(?:x0*(?:[0-8bcef]|1[\da-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));/giu;
const FAULT = /^(failure|error)$/;
const RETRIED = /^(flaky(failure|error)|rerun(failure|error)?)$/;
const INTERRUPTED = "the test at which the run was interrupted";
const FILE_NAME = /^[^\n]*\.([cm]?[jt]sx?|py|rb|php|go|rs)$/;

/** The tests in a JUnit report, as any runner writes it. Paths under `root` are made relative. */
export async function parseJunit(text: string, file: string, root?: string): Promise<TestCase[]> {
  return (await parseReport(text, file, root)).cases;
}

export async function parseReport(text: string, file: string, root?: string): Promise<JunitReport> {
  const xml = await import("@rgrove/parse-xml");
  const refuse = (cause: string): never => {
    throw new ProofmarkError("JUNIT_UNREADABLE", `${file} is not a JUnit report: ${shorten(cause, 200)}`, {
      help: "Point `junit` at the XML report that the command writes.",
    });
  };
  const local = (name = ""): string => (root ? name.replaceAll(`${root}/`, "").replace(/^file:\/\//, "") : name);
  const elementsIn = (parent: XmlElement) => parent.children.filter((child) => child instanceof xml.XmlElement);
  // JUnit has no specification, and a `<Failure>` that went unseen would be a pass.
  const lowerNames = (element: XmlElement, depth: number): void => {
    if (depth > MAX_DEPTH) refuse(`it is nested more than ${MAX_DEPTH} deep`);
    element.name = element.name.toLowerCase().replace(/^.*:/, "");
    for (const key of Object.keys(element.attributes))
      element.attributes[key.toLowerCase()] ??= element.attributes[key] ?? "";
    for (const child of elementsIn(element)) lowerNames(child, depth + 1);
  };
  const outputOf = (parent: XmlElement): string =>
    elementsIn(parent)
      .flatMap((child) => (/^system-(out|err)$/.test(child.name) ? child.text : []))
      .join("\n");
  const report: JunitReport = {
    cases: [],
    texts: new Map(),
    suites: [],
    suiteFaults: [],
    hasUniqueNames: false,
    isOneSuite: false,
  };
  let faultsSeen = 0;

  function visitSuite(suite: XmlElement, names: string[]): void {
    const children = elementsIn(suite);
    const properties = children.filter(({ name }) => name === "properties").flatMap(elementsIn);
    if (properties.some(({ attributes }) => attributes.name === "go.version")) report.hasUniqueNames = true;
    const before = faultsSeen;
    for (const child of children.filter(({ name }) => /^test(suites?|case)$/.test(name))) visit(child, names);
    const causes = children.filter(({ name }) => FAULT.test(name)).map(faultOf);
    const declaresFaults = Number(suite.attributes.failures) > 0 || Number(suite.attributes.errors) > 0;
    if (declaresFaults && faultsSeen === before && causes.length === 0) causes.push("it names no test for that");
    faultsSeen += causes.length;
    const who = names.length > 0 ? `the suite "${names.join(" > ")}"` : "the run";
    for (const cause of causes)
      report.suiteFaults.push(shorten(`${who} failed: ${local(cause)}`.replace(/\s+/g, " "), MESSAGE_LENGTH));
  }

  function visit(element: XmlElement, suites: string[]): void {
    const name = local(element.attributes.name);
    if (element.name !== "testcase") {
      const inner = element.name === "testsuite" ? [...suites, name] : suites;
      const output = outputOf(element);
      if (output.trim()) report.suites.push({ name: inner.join(" > "), output });
      visitSuite(element, inner);
      return;
    }
    // pytest leaves a case with no name where it was interrupted, and no trace of the tests after it.
    if (element.attributes.name === undefined && element.attributes.classname === undefined) {
      const test: TestCase = { name: INTERRUPTED, title: INTERRUPTED, status: "failed" };
      report.cases.push(test);
      report.texts.set(test, { failures: [], output: "" });
      faultsSeen++;
      return;
    }
    const owner = local(element.attributes.classname);
    const notes = elementsIn(element);
    const faults = notes.filter((note) => FAULT.test(note.name));
    const [fault] = faults;
    const status = element.attributes.status?.trim().toLowerCase() ?? "";
    const hasFailed = fault !== undefined || /^(fail(ed|ure)?|error)$/.test(status);
    const wasRetried = notes.some((note) => RETRIED.test(note.name));
    if (hasFailed || wasRetried) faultsSeen++;
    // A test that is expected to fail is skipped and failed at once. An error beside a skip is a broken teardown.
    const isBroken = faults.some((note) => note.name === "error");
    const isSkipped = notes.some((note) => note.name === "skipped") || /^(notrun|disabled|skipped)$/.test(status);
    const path = local(element.attributes.file) || [owner, ...suites, name].find((part) => FILE_NAME.test(part));
    // node:test gives every test the class "test", and nests its suites instead.
    const parents = owner === "test" || owner === "" || owner === name ? suites : [owner];
    const test: TestCase = {
      name: [...parents, name].filter(Boolean).join(" > "),
      title: name.split(" > ").at(-1) ?? name,
      ...(path && { file: path }),
      status: isSkipped && !isBroken ? "skipped" : hasFailed ? "failed" : "passed",
      ...(wasRetried && !hasFailed && { flaky: true }),
      ...(fault && { message: shorten(local(faultOf(fault)).replace(/\s+/g, " "), MESSAGE_LENGTH) }),
    };
    const failures = faults.map(({ attributes, text: body }) => ({ message: attributes.message ?? "", body }));
    report.cases.push(test);
    report.texts.set(test, { failures, output: outputOf(element) });
  }

  let top: XmlElement | null = null;
  try {
    top = xml.parseXml(text.trimStart().replace(COLOUR, "").replace(FORBIDDEN, ""), {
      ignoreUndefinedEntities: true,
    }).root;
  } catch (error) {
    refuse(error instanceof RangeError ? "it is nested too deeply" : (messageOf(error).split("\n")[0] ?? ""));
  }
  if (top) lowerNames(top, 1);
  if (!top || !/^testsuites?$/.test(top.name)) return refuse(`its outermost element is <${top?.name}>`);
  visit(top, []);
  return { ...report, isOneSuite: top.name === "testsuite" };
}

function faultOf({ attributes: { message = "" }, text }: XmlElement): string {
  return (/^(failed)?$/i.test(message) ? text : message).trim().slice(0, 4 * MESSAGE_LENGTH);
}

export function named({ name, title, file, message }: NamedTest): NamedTest {
  return { name, title, ...(file && { file }), ...(message && { message }) };
}
