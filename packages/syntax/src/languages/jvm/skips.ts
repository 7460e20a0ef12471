import type { Condition } from "../../facts";
import type { SkipMark } from "../../language";
import { canonical } from "../../model/canonical";
import { type CallShape, chainOf, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { type Annotation, annotationsOf, argumentOf, valuesOf } from "./annotations";
import { isDeclaredHere } from "./libraries";

import { isStatement, lastStep } from "./values";

const ALWAYS_OFF = /^(Disabled|Ignore|Ignored|DisabledTest|DisabledUntil)$/;
const SOMETIMES_OFF =
  /^(?:(?:Disabled|Enabled)(?:On|If|For|In|When|Unless)|Ignore(?:If|On|When)|RequiresDevice|SdkSuppress)/;
const LISTS_PLATFORMS = /^(Disabled|Enabled)On(Os|Jre)$/;
const ABORTS = /^(SkipException|AssumptionViolatedException|TestAbortedException|TestSkippedException)$/;
const ASSUMPTIONS = /(^|\.)(Assume|Assumptions|TruthJUnit)$/;

/** What the annotations of a test or a class say about running it. */
export function annotatedSkips(declaration: SyntaxNode): SkipMark[] {
  return annotationsOf(declaration).flatMap((annotation): SkipMark[] => {
    const { name, node, given } = annotation;
    if (ALWAYS_OFF.test(name) || (name === "Suppress" && given.length === 0)) return [{ node, effect: "skip" }];
    if (/^(ExpectedToFail|ExpectedFailure)$/.test(name)) return [{ node, effect: "expected-failure" }];
    if (SOMETIMES_OFF.test(name))
      return [{ node, effect: "skip", when: conditionIn(annotation), unless: name.startsWith("Enabled") }];
    const switches = name === "Test" ? given.filter(({ key }) => key === "enabled" || key === "invocationCount") : [];
    return switches.map(({ value }) => ({ node, effect: "skip", when: value, unless: true }));
  });
}

function conditionIn(annotation: Annotation): Condition | string {
  const { name, given } = annotation;
  const platforms = LISTS_PLATFORMS.test(name) && !argumentOf(annotation, "architectures");
  // `OS.WINDOWS` and a statically imported `WINDOWS` are one platform.
  const options = platforms
    ? valuesOf(annotation, "value").map(({ text }) => [text.slice(text.lastIndexOf(".") + 1)])
    : [];
  if (options.length > 0) return options;
  const terms = given.filter(({ key }) => !/reason$/i.test(key)).map(({ value }) => canonical(value));
  return [name.replace(/^(Disabled|Enabled)/, ""), ...terms].join(" ");
}

/** An assumption, or a throw of one of the exceptions that runners count as a skip. */
export function skipOf(node: SyntaxNode): SkipMark | undefined {
  const { shape } = node;
  if (shape?.is === "exit" && shape.how === "throw") {
    return ABORTS.test(shapeAs(node.namedChildren[0], "call")?.name ?? "") ? { node, effect: "skip" } : undefined;
  }
  if (shape?.is !== "call" || !isStatement(node)) return undefined;
  const owner = shape.receiver?.text ?? node.file.importOf(shape.name)?.from ?? "";
  if (shape.name === "abort") return ASSUMPTIONS.test(owner) ? { node, effect: "skip" } : undefined;
  if (isDeclaredHere(shape, node)) return undefined;
  if (/^expectFailure(On|If|From|Unless)/.test(shape.name))
    return { node, effect: "expected-failure", when: canonical(node) };
  if (/^assume(True|False)$/.test(shape.name))
    return { node, effect: "skip", when: assumed(shape), unless: shape.name === "assumeTrue" };
  if (shape.name === "assumeNoException") return { node, effect: "skip", when: "an exception is thrown" };
  return fluentAssumption(node, shape);
}

/** JUnit 4 puts the message first, and JUnit 5 last. */
function assumed({ args }: CallShape): SyntaxNode | undefined {
  const [first, second] = args;
  const isMessage = first?.all((part) => stringOf(part) !== undefined)[0]?.start === first?.start;
  const startsWithCall = shapeAs(first, "call")?.name !== "format" && first?.shape?.is === "call";
  return lastStep(second && isMessage && !startsWithCall ? second : first);
}

/** `assumeThat(x).isTrue()`, `assume().that(x).isTrue()`, and a project's own `platform.assumeNotAndroid()`. */
function fluentAssumption(node: SyntaxNode, last: CallShape): SkipMark | undefined {
  const links = chainOf(node);
  const start = links.findIndex(({ name, args }) => args && /^assume([A-Z]|$)/.test(name));
  const opening = links[start];
  if (!opening) return undefined;
  const isStandard = /^assume(That|NotNull)?$/.test(opening.name);
  // Production code assumes things too, such as a role; a guard takes no more than a constant.
  const isGuard = opening.node === node && last.args.every((arg) => /^[A-Z\d]/.test(arg.text));
  if (!isStandard && (!isGuard || /^assumeRole/.test(opening.name))) return undefined;
  const subject = (links.find(({ name }) => name === "that") ?? opening).args?.[0];
  if (subject && /^is(True|False)$/.test(last.name))
    return { node, effect: "skip", when: subject, unless: last.name === "isTrue" };
  const steps = links.slice(start).map(({ name, args = [] }) => [name, ...args.map((arg) => canonical(arg))].join(" "));
  return { node, effect: "skip", when: steps.join(" "), unless: true };
}
