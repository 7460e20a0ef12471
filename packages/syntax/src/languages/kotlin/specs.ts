import type { Site, SkipMark } from "../../language";
import { canonical } from "../../model/canonical";
import { rowsOf } from "../../model/tables";
import { type CallShape, type Entry, entryOf, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { importsAny } from "../jvm/libraries";
import { made } from "../jvm/made-nodes";
import { annotatedSkips } from "../jvm/skips";
import { lastStep } from "../jvm/values";

const LEAF = "test|it|should|then|expect|scenario";
const CONTAINER = "context|describe|given|when|and|feature|group";
const DECLARES = new RegExp(`^([xf]?)(?:(${LEAF})|${CONTAINER})$`, "i");
const HOOK = /^(before|after)(Test|Each|Any|Spec|Container|EachTest|Group)$/;
const SPEC_LIBRARY = /^(io\.kotest\.core|io\.kotlintest|org\.spekframework)/;
const SPEC_CLASS = /\b(?:(?:Fun|String|Should|Describe|Behavior|Word|Free|Feature|Expect)Spec|Spek)\s*\(/;

/** What declares a test or a container, before it is known which. */
interface Opening {
  title: SyntaxNode;
  block: SyntaxNode;
  /** The `x` of `xit` or the `f` of `fit`. */
  prefix?: string | undefined;
  isLeaf?: boolean;
  options?: Entry[] | undefined;
}

/** A class, container, test or hook in one of Kotest's styles, or in Spek's. */
export function specSite(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  const { shape } = node;
  if (shape?.is === "type") {
    if (!isSpec(node)) return undefined;
    const parts = node.children.filter(({ type }) => type === "delegation_specifiers" || type === "class_body");
    return { kind: "suite", name: shape.name, body: made("made_spec", node, parts), skips: annotatedSkips(node) };
  }
  if ((shape?.is !== "call" && shape?.is !== "binary") || !isInSpec(node, parent)) return undefined;
  const body = shape.is === "call" ? shapeAs(shape.args.at(-1), "function")?.body : undefined;
  if (shape.is === "call" && body && HOOK.test(shape.name)) return { kind: "hook", name: shape.name, body };
  if (shape.is === "call" && body && shape.name === "withData") return dataTest(shape, body);
  const opening = openingOf(node);
  return opening && siteFrom(opening, node);
}

function isSpec(type: SyntaxNode): boolean {
  const parents = type.childOfType("delegation_specifiers")?.text.slice(0, 200) ?? "";
  return SPEC_CLASS.test(parents) || /^\w*(?:Spec|Test)\s*\(\s*\{/.test(parents);
}

/** Outside a spec's class, tests are declared in factories and in extensions of its scopes. */
function isInSpec(node: SyntaxNode, parent: Site | undefined): boolean {
  if (parent && parent.kind !== "suite") return false;
  const owner = node.closest(({ shape }) => shape?.is === "type" && shape.name !== "Companion");
  return (owner !== undefined && isSpec(owner)) || importsAny(node.file, SPEC_LIBRARY);
}

function openingOf({ shape }: SyntaxNode): Opening | undefined {
  if (shape?.is === "binary") {
    const block = shape.operator === "-" ? shapeAs(shape.right, "function")?.body : undefined;
    return block && isTitle(shape.left) ? { title: shape.left, block } : undefined;
  }
  const block = shape?.is === "call" ? shapeAs(shape.args.at(-1), "function")?.body : undefined;
  if (shape?.is !== "call" || !block) return undefined;
  const { name, receiver, named: options } = shape;
  if (receiver && isTitle(receiver))
    return /^(|config|should|when)$/i.test(name.replaceAll("`", ""))
      ? { title: receiver, block, options, isLeaf: name === "" }
      : undefined;
  const declaring = name === "config" ? shapeAs(receiver, "call") : shape;
  const match =
    declaring && (!declaring.receiver || declaring.receiver.text === "this") && DECLARES.exec(declaring.name);
  const title = declaring?.args[0];
  if (!match || !title || title.shape?.is === "function") return undefined;
  return { title, block, options, prefix: match[1], isLeaf: match[2] !== undefined };
}

function isTitle({ type }: SyntaxNode): boolean {
  return type.endsWith("string_literal");
}

function siteFrom({ title, block, prefix, isLeaf, options }: Opening, node: SyntaxNode): Site {
  const written = stringOf(title) ?? (isTitle(title) ? title.text.slice(1, -1) : canonical(title));
  const skips: SkipMark[] = prefix === "x" || written.startsWith("!") ? [{ node, effect: "skip" }] : [];
  const enabled =
    entryOf(options, "enabled") ?? lastStep(entryOf(options, "enabledIf") ?? entryOf(options, "enabledOrReasonIf"));
  if (enabled) skips.push({ node, effect: "skip", when: enabled, unless: true });
  return {
    kind: isLeaf || assertsDirectly(block) ? "test" : "suite",
    name: written.replace(/^(!|f:)\s*/, ""),
    body: block,
    skips,
    focus: prefix === "f" || written.startsWith("f:") ? node : undefined,
  };
}

/** A container that asserts and holds no test is a test. */
function assertsDirectly(block: SyntaxNode): boolean {
  const declares = (node: SyntaxNode): boolean =>
    openingOf(node) !== undefined || shapeAs(node, "call")?.name === "withData";
  return block.namedChildren.some((step) => step.file.language.claimsOf(step)) && block.all(declares).length === 0;
}

function dataTest({ args }: CallShape, body: SyntaxNode): Site {
  const data = args.filter(({ shape }) => shape?.is !== "function");
  const rows = data.length === 1 ? rowsOf(data[0]) : data;
  return { kind: "test", name: "withData", body, rows: rows?.length ? rows : undefined };
}
