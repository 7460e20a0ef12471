export type Key = string | number;

/** What only running the module would give. Spread into an object, it stands under a key that starts with `...`. */
export class Opaque {
  constructor(
    /** As written, without what a formatter changes. */
    readonly code: string,
    /** For a chain of names, such as `js.configs.recommended`. An imported name is replaced by its module's. */
    readonly names: readonly string[] = [],
    /** When the chain is called. */
    readonly args: unknown[] | undefined = undefined,
  ) {}
}

export type Data = Record<Key, unknown>;

const lines = new WeakMap<object, Map<Key, number>>();

export function isObject(value: unknown): value is Data {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

export function childOf(parent: unknown, key: Key): unknown {
  return typeof parent === "object" && parent !== null && Object.hasOwn(parent, key)
    ? (parent as Data)[key]
    : undefined;
}

/** Sets a key or an index, and remembers where that was written. */
export function put(container: object, key: Key, value: unknown, line: number | undefined): void {
  // Plain assignment would treat `__proto__` as an instruction.
  Object.defineProperty(container, key, { value, enumerable: true, writable: true, configurable: true });
  if (line !== undefined) lines.set(container, (lines.get(container) ?? new Map()).set(key, line));
}

export function lineAt(container: unknown, key: Key): number | undefined {
  return typeof container === "object" && container !== null ? lines.get(container)?.get(key) : undefined;
}

/** As `[...target, ...source]`. */
export function spreadItems(target: unknown[], source: unknown, line: number): unknown[] {
  const items: unknown[] = Array.isArray(source) ? source : [source];
  for (const [index, item] of items.entries()) put(target, target.length, item, lineAt(source, index) ?? line);
  return target;
}

/** As `{ ...target, ...source }`. With `deep`, objects merge and lists join, as Vite's `mergeConfig` has it. */
export function spreadEntries(target: Data, source: unknown, line: number, deep = false): Data {
  if (source instanceof Opaque) put(target, `...${source.code}`, source, line);
  for (const [key, value] of isObject(source) ? Object.entries(source) : []) {
    const at = lineAt(source, key) ?? line;
    put(target, key, deep ? merged(childOf(target, key), value, at) : value, at);
  }
  return target;
}

function merged(old: unknown, value: unknown, line: number): unknown {
  if (old === undefined || value === undefined || value === null) return value ?? old;
  if (Array.isArray(old) || Array.isArray(value)) return spreadItems(spreadItems([], old, line), value, line);
  return isObject(old) && isObject(value) ? spreadEntries(old, value, line, true) : value;
}
