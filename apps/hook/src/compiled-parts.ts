import fs from "node:fs";
import path from "node:path";
import type { Script } from "node:vm";

const STAMP_BYTES = 96;
/** A run that loads this has gone through most of the code that a later one will need. */
const PARSER = "./web-tree-sitter.cjs";

interface Uncached {
  script: Script;
  file: string;
  stamp: Buffer;
}

/**
 * Makes a bundle's entry load its parts with the code that V8 compiled for them in an earlier run, which Node 20 cannot
 * do by itself. The code is kept inside the package and nowhere else: whoever can write there could change the parts
 * too, while a shared folder would let a sandboxed agent run code in the hook.
 */
export function reuseCompiledParts(entry: NodeJS.Module, mayWrite: () => boolean = () => true): void {
  const native = entry.require.bind(entry);
  const parts = new Map<string, { exports: unknown }>();
  const uncached: Uncached[] = [];

  function load(name: string): unknown {
    if (!/^\.\/[\w-]+\.cjs$/.test(name)) return native(name);
    const loaded = parts.get(name);
    if (loaded) return loaded.exports;
    const part = { exports: {} };
    parts.set(name, part);
    const filename = path.join(entry.path, name);
    const file = path.join(entry.path, "../.compiled", `${name}-${process.version}-${process.arch}`);
    const stamp = stampOf(filename);
    const cachedData = readCompiled(file, stamp);
    // The build writes ASCII.
    const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, "latin1")}\n})`;
    const script: Script = new (native("node:vm").Script)(source, { filename, cachedData });
    if (!cachedData) uncached.push({ script, file, stamp });
    script.runInThisContext()(part.exports, load, part, filename, entry.path);
    return part.exports;
  }

  entry.require = load as NodeJS.Module["require"];
  process.once("exit", () => {
    if (uncached.length > 0 && parts.has(PARSER) && mayWrite()) uncached.forEach(keepCompiled);
  });
}

/** V8 compares only the source's length, so it would run the old code of a part that was rebuilt or patched. */
function stampOf(part: string): Buffer {
  const { size, mtimeMs, ino } = fs.statSync(part);
  return Buffer.from(`${size} ${mtimeMs} ${ino}`.padEnd(STAMP_BYTES));
}

function readCompiled(file: string, stamp: Buffer): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(file);
    return stamp.equals(bytes.subarray(0, STAMP_BYTES)) ? bytes.subarray(STAMP_BYTES) : undefined;
  } catch {
    return undefined;
  }
}

/** V8 trusts these bytes, so the file appears whole or not at all. */
function keepCompiled({ script, file, stamp }: Uncached): void {
  const partial = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(path.join(path.dirname(file), ".gitignore"), "*\n");
    fs.writeFileSync(partial, Buffer.concat([stamp, script.createCachedData()]), { flush: true });
    fs.renameSync(partial, file);
  } catch {
    // A read-only or full disk only makes the next start slower.
    if (fs.existsSync(partial)) fs.rmSync(partial, { force: true });
  }
}
