import fs from "node:fs";
import path from "node:path";
import type { Script } from "node:vm";

const HEADER_BYTES = 96;
/** V8 compiles only what runs. A run that loads this goes through most of the code, so its result replaces a thinner one. */
const PARSER = "./web-tree-sitter.cjs";

type Extent = "thin" | "full";

interface Loaded {
  script: Script;
  file: string;
  stamp: string;
  /** Of the compiled code that was found. */
  extent: Extent | undefined;
}

/**
 * Makes a bundle's entry load its parts with the code that V8 compiled for them in an earlier run, which Node 20 cannot
 * do by itself. The code is kept inside the package and nowhere else: whoever can write there could change the parts
 * too, while a shared folder would let a sandboxed agent run code in the hook.
 */
export function reuseCompiledParts(entry: NodeJS.Module, mayWrite: () => boolean = () => true): void {
  const native = entry.require.bind(entry);
  const parts = new Map<string, { exports: unknown }>();
  const scripts: Loaded[] = [];

  function load(name: string): unknown {
    if (!/^\.\/[\w-]+\.cjs$/.test(name)) return native(name);
    const loaded = parts.get(name);
    if (loaded) return loaded.exports;
    const part = { exports: {} };
    parts.set(name, part);
    const filename = path.join(entry.path, name);
    const file = path.join(entry.path, "../.compiled", `${name}-${process.version}-${process.arch}`);
    const stamp = stampOf(filename);
    const { cachedData, extent } = readCompiled(file, stamp) ?? {};
    // The build writes ASCII.
    const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, "latin1")}\n})`;
    const script: Script = new (native("node:vm").Script)(source, { filename, cachedData });
    scripts.push({ script, file, stamp, extent });
    script.runInThisContext()(part.exports, load, part, filename, entry.path);
    return part.exports;
  }

  entry.require = load as NodeJS.Module["require"];
  process.once("exit", () => {
    const reached = parts.has(PARSER) ? "full" : "thin";
    const outdone = scripts.filter(({ extent }) => extent !== "full" && extent !== reached);
    if (outdone.length > 0 && mayWrite()) for (const one of outdone) keepCompiled(one, reached);
  });
}

/** V8 compares only the source's length, so it would run the old code of a part that was rebuilt or patched. */
function stampOf(part: string): string {
  const { size, mtimeMs, ino } = fs.statSync(part);
  return `${size}:${mtimeMs}:${ino}`;
}

function readCompiled(file: string, stamp: string): { cachedData: Buffer; extent: Extent } | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const [found, extent] = bytes.toString("latin1", 0, HEADER_BYTES).split(" ");
    return found === stamp ? { cachedData: bytes.subarray(HEADER_BYTES), extent: extent as Extent } : undefined;
  } catch {
    return undefined;
  }
}

/** V8 trusts these bytes, so the file appears whole or not at all. */
function keepCompiled({ script, file, stamp }: Loaded, extent: Extent): void {
  const partial = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(path.join(path.dirname(file), ".gitignore"), "*\n");
    const header = Buffer.from(`${stamp} ${extent}`.padEnd(HEADER_BYTES));
    fs.writeFileSync(partial, Buffer.concat([header, script.createCachedData()]), { flush: true });
    fs.renameSync(partial, file);
  } catch {
    // A read-only or full disk only makes the next start slower.
    if (fs.existsSync(partial)) fs.rmSync(partial, { force: true });
  }
}
