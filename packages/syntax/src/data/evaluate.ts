import { bindingOf } from "../model/bindings";
import { constantOf } from "../model/constants";
import { type CallShape, type FunctionShape, type IfShape, shapeAs, unwrap } from "../shape";
import type { SourceFile } from "../source-file";
import type { SyntaxNode } from "../tree";
import { arranged, listMethod } from "./calls";
import { type Edit, editsOf, runsAlways } from "./edits";
import { childOf, type Data, isObject, Opaque, put, spreadEntries, spreadItems } from "./values";

const MAX_STEPS = 100_000;
const MAX_DEPTH = 200;
const MAX_CODE_LENGTH = 2000;

/** Works out values from text alone. Every result is fresh, so it can be changed in place. */
export class Evaluator {
  private steps = 0;
  private readonly open = new Set<SyntaxNode>();
  private readonly parameters = new Map<FunctionShape, Map<string, () => unknown>>();

  /** `modules` holds the exports of the imports that are known. */
  constructor(private readonly modules: ReadonlyMap<string, Data>) {}

  value(written: SyntaxNode): unknown {
    const node = unwrap(written);
    if (this.open.has(node)) return opaque(node);
    this.spend();
    this.open.add(node);
    const value = this.compute(node);
    this.open.delete(node);
    return value;
  }

  private spend(): void {
    if (++this.steps > MAX_STEPS || this.open.size > MAX_DEPTH) throw new RangeError("too large to work out");
  }

  private compute(node: SyntaxNode): unknown {
    const { shape } = node;
    switch (shape?.is) {
      case "literal":
        if (typeof shape.value === "string") return node.text.slice(1, -1).replace(/\\([^a-z])/g, "$1");
        return node.type === "undefined" ? undefined : shape.value;
      case "pattern":
        return { regex: shape.source };
      case "list":
        return this.list(shape.items);
      case "record":
        return this.record(node);
      case "name":
        return this.named(node, shape.name);
      case "member":
        return memberOf(this.value(shape.object), shape.name, node);
      case "call":
        return this.call(node, shape);
      case "function":
        return this.returned(node, []);
      case "import":
        return this.imported(node, shape.from, "*");
      case "if":
        return this.chosen(node, shape);
      case "binary":
        return this.combined(node, shape.operator, this.value(shape.left), shape.right);
      default:
        return node.type === "new_expression" ? this.constructed(node) : (constantOf(node) ?? opaque(node));
    }
  }

  private list(items: readonly SyntaxNode[], list: unknown[] = []): unknown[] {
    for (const item of items) {
      const spread = spreadIn(item);
      if (spread) spreadItems(list, this.value(spread), item.line);
      else put(list, list.length, this.value(item), item.line);
    }
    return list;
  }

  private record(node: SyntaxNode): Data {
    const record: Data = {};
    for (const part of node.namedChildren) {
      const spread = spreadIn(part);
      if (spread) spreadEntries(record, this.value(spread), part.line);
      else put(record, this.keyOf(part), this.value(part.child("value") ?? part), part.line);
    }
    return record;
  }

  private keyOf(part: SyntaxNode): string {
    const key = part.child("key") ?? part.child("name") ?? part;
    const inner = key.type === "computed_property_name" ? key.namedChildren[0] : undefined;
    const value = inner || key.type === "string" ? this.value(inner ?? key) : key.text;
    return typeof value === "string" ? value : `...${opaque(key).code}`;
  }

  private named(node: SyntaxNode, name: string): unknown {
    const binding = bindingOf(node);
    if (binding) {
      const given = shapeAs(binding, "binding")?.value;
      if (!given || !runsAlways(binding, node)) return opaque(node);
      const edits = editsOf(binding).filter((edit) => edit.node.end <= node.start || !runsAlways(edit.node, node));
      return edits.reduce((value, edit) => this.edited(value, edit, binding), this.value(given));
    }
    const owner = shapeAs(
      node.closest(({ shape }) => shape?.is === "function" && shape.parameters.includes(name)),
      "function",
    );
    if (owner) return (this.parameters.get(owner)?.get(name) ?? (() => opaque(node)))();
    const source = node.file.importOf(name);
    return source ? this.imported(node, source.from, source.name) : new Opaque(name, [name]);
  }

  private edited(root: unknown, { node, keys, how, operands }: Edit, binding: SyntaxNode): unknown {
    const certain = runsAlways(node, binding);
    const holder = (how === "push" ? keys : keys.slice(0, -1)).reduce(childOf, root);
    const key = keys.at(-1) ?? "";
    if (how === "push" && Array.isArray(holder)) {
      spreadItems(holder, certain ? this.list(operands) : opaque(node), node.line);
    } else if (how !== "push" && (isObject(holder) || Array.isArray(holder)) && key !== "length") {
      put(holder, key, certain ? operands[0] && this.value(operands[0]) : opaque(node), node.line);
    }
    return root;
  }

  private imported(node: SyntaxNode, from: string, name: string): unknown {
    const exports = this.modules.get(from);
    const known = name === "*" ? (childOf(exports, "default") ?? exports) : childOf(exports, name);
    if (known !== undefined) return this.copy(known);
    return new Opaque(opaque(node).code, name === "*" || name === "default" ? [from] : [from, name]);
  }

  private copy(value: unknown): unknown {
    this.spend();
    if (Array.isArray(value)) return value.map((item) => this.copy(item));
    return isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.copy(item)]))
      : value;
  }

  private call(node: SyntaxNode, { name, receiver, args }: CallShape): unknown {
    const callee = node.child("function") ?? node;
    const local = localFunction(callee);
    if (local) return this.returned(local, args, node);
    const values = this.list(args);
    const target = this.value(receiver ?? callee);
    if (Array.isArray(target) && receiver) return listMethod(target, name, values, node.line) ?? opaque(node);
    const path = target instanceof Opaque ? target.names : [];
    const names = receiver || path.length === 0 ? [...path, name] : path;
    return arranged([...names, name], values, node.line) ?? new Opaque(opaque(node).code, names, values);
  }

  private constructed(node: SyntaxNode): Opaque {
    return new Opaque(opaque(node).code, [node.child("constructor")?.text ?? ""]);
  }

  /** What a function gives, when it has one way to end. */
  private returned(node: SyntaxNode, args: readonly SyntaxNode[], call = node): unknown {
    const shape = shapeAs(node, "function");
    const results = shape?.body ? resultsOf(shape.body) : [];
    const [result] = results;
    if (!shape || !result || results.length > 1) return opaque(call);
    const outer = this.parameters.get(shape);
    const isPlain = !/[{[=]|\.\.\./.test(node.child("parameters")?.text ?? "");
    const given = isPlain ? args.map((arg, at) => [shape.parameters[at] ?? "", () => this.value(arg)] as const) : [];
    this.parameters.set(shape, new Map(given));
    const value = this.value(result);
    this.parameters.set(shape, outer ?? new Map());
    return value;
  }

  private chosen(node: SyntaxNode, { condition, whenTrue, whenFalse }: IfShape): unknown {
    const test = this.value(condition);
    const branch = test ? whenTrue : whenFalse;
    return test instanceof Opaque || !branch ? opaque(node) : this.value(branch);
  }

  private combined(node: SyntaxNode, operator: string, left: unknown, right: SyntaxNode): unknown {
    if (left instanceof Opaque) return opaque(node);
    if (operator === "??") return left ?? this.value(right);
    if (operator === "||") return left || this.value(right);
    if (operator === "&&") return left && this.value(right);
    return constantOf(node) ?? opaque(node);
  }
}

function opaque({ text }: SyntaxNode): Opaque {
  const spaced = text.slice(0, MAX_CODE_LENGTH).replace(/\s+/g, " ").replaceAll("'", '"');
  return new Opaque(spaced.replace(/(?<=[([{]) |,? ?(?=[)\]}])/g, ""));
}

function memberOf(parent: unknown, name: string, node: SyntaxNode): unknown {
  if (!(parent instanceof Opaque)) return childOf(parent, name) ?? opaque(node);
  return new Opaque(opaque(node).code, parent.names.length > 0 ? [...parent.names, name] : []);
}

function spreadIn(node: SyntaxNode): SyntaxNode | undefined {
  return node.type === "spread_element" ? node.namedChildren[0] : undefined;
}

function localFunction(callee: SyntaxNode): SyntaxNode | undefined {
  const node = shapeAs(bindingOf(callee), "binding")?.value ?? callee;
  if (shapeAs(node, "function")) return unwrap(node);
  return callee.file.memo(declaredFunctions).get(shapeAs(callee, "name")?.name);
}

function declaredFunctions({ root }: SourceFile): Map<string | undefined, SyntaxNode> {
  const declarations = root.all(({ type }) => type === "function_declaration");
  return new Map(declarations.map((node) => [node.child("name")?.text ?? "", node]));
}

function resultsOf(body: SyntaxNode): (SyntaxNode | undefined)[] {
  if (body.shape?.is !== "block") return [body];
  const results: (SyntaxNode | undefined)[] = [];
  body.each((node) => {
    if (node.type === "return_statement") results.push(node.namedChildren[0]);
    return node.shape?.is !== "function";
  });
  return results;
}
