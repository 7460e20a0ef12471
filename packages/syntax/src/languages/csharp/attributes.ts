import type { SkipMark } from "../../language";
import { bindingOf } from "../../model/bindings";
import { canonical } from "../../model/canonical";
import { constantOf } from "../../model/constants";
import { entryOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { conditionalsOf } from "../swift-csharp/conditional-code";
import { type Arguments, argumentsIn, simpleName } from "./calls";

export interface Attribute extends Arguments {
  /** Without its namespace and the suffix `Attribute`. */
  name: string;
  node: SyntaxNode;
}

const STOPS = /^(Ignore|Explicit|Skip)$/;
const LIMITS = /^(Platform|Culture|ActiveIssue|(OS|CI)Condition|\w{0,30}SkipCondition|(Skip|RunOn|ExcludeOn)\w+)$/;
/** A project's own, such as `WindowsOnlyFact`. */
const LIMITED_TEST =
  /(Only|Conditional|Platform|Windows|Linux|Unix|Mac|OSX|Skip(?!pable)|Ignore)\w{0,40}(Fact|Theory)$/;
const REASONS = ["Skip", "Ignore", "IgnoreReason", "IgnoreMessage", "Explicit"];

export function readAttribute(node: SyntaxNode): Attribute {
  const name = simpleName(node.child("name")).replace(/Attribute$/, "");
  return { name, node, ...argumentsIn(node.childOfType("attribute_argument_list")) };
}

export function attributesOf(declaration: SyntaxNode | undefined): Attribute[] {
  return (declaration?.children ?? [])
    .flatMap(({ type, children }) => (type === "attribute_list" ? children : []))
    .filter(({ type }) => type === "attribute")
    .map(readAttribute);
}

/** The `#if` that an attribute is under and its declaration is not, as a condition's text. */
export function buildConditionOf({ node }: Attribute): string | undefined {
  const { file, start } = node;
  const declarationEnd = node.parent?.parent?.end ?? start;
  for (const { arms, end } of file.memo(conditionalsOf)) {
    const arm = arms.find((one) => one.end <= start && start < one.bodyEnd);
    const condition = arm?.condition ?? arms[0]?.condition;
    if (!arm || !condition || end > declarationEnd) continue;
    const text = file.text.slice(condition.start, condition.end).trim();
    return arm.condition ? text : `!(${text})`;
  }
  return undefined;
}

/** The skip that an attribute on a test, a case, a class or an assembly declares. */
export function skipBy(attribute: Attribute): SkipMark | undefined {
  const { name, node, named } = attribute;
  const limit = buildConditionOf(attribute);
  const mark = { node, effect: "skip" } as const;
  const isTestOrCase = /Fact$|Theory$|Data$|^Test|^DataRow$/.test(name);
  const reason = isTestOrCase ? named.find(({ key }) => REASONS.includes(key)) : undefined;
  if (STOPS.test(name) || (reason && isSet(reason.value))) {
    const [when, unless] = ["SkipWhen", "SkipUnless"].map((key) => entryOf(named, key));
    const condition = when ?? unless;
    // A constant that is declared under an `#if` may be null in other builds.
    const varies = reason && isChosenByBuild(reason.value) ? reason.value.text : undefined;
    return { ...mark, when: condition ? canonical(condition) : (limit ?? varies), unless: unless !== undefined };
  }
  const isLimited = isTestOrCase ? LIMITED_TEST.test(name) : LIMITS.test(name);
  return isLimited ? { ...mark, when: canonical(node, isMessage) } : undefined;
}

function isSet(value: SyntaxNode): boolean {
  const constant = constantOf(value);
  return constant === undefined || Boolean(constant) || isChosenByBuild(value);
}

function isChosenByBuild(value: SyntaxNode): boolean {
  return bindingOf(value)?.parent?.type === "build_arm";
}

function isMessage(node: SyntaxNode): boolean {
  return node.type === "attribute_argument" && /^(Reason|DisplayName|Timeout|SkipReason)\b/.test(node.text);
}
