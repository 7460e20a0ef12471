/** Pages that are never reached cost nothing. V8's own stack, whose overflow is a plain error, runs out first. */
const STACK_BYTES = 8 * 1024 * 1024;

type Imports = { env: { __stack_pointer: { value: number } } };
type Instance = { exports: { malloc(bytes: number): number } };

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: Imports) => Instance;
};

/**
 * The parser comes with a stack of 64 KiB and no guard. A few thousand comment lines in a row overflow it, which
 * overwrites the parser's own data and fails every later parse. This gives it a larger one, on its heap.
 */
export class ParserStack {
  private loaded: { imports: Imports; instance: Instance } | undefined;
  private top: number | undefined;

  /** Options for `Parser.init`. */
  optionsFor(binary: Uint8Array): object {
    return {
      instantiateWasm: (imports: Imports, done: (instance: Instance, module: object) => void) => {
        const module = new WebAssembly.Module(binary);
        this.loaded = { imports, instance: new WebAssembly.Instance(module, imports) };
        done(this.loaded.instance, module);
      },
    };
  }

  /** Before each parse, since one that threw leaves the stack where it was. */
  rewind(): void {
    // The embedding program may have started the parser itself.
    if (!this.loaded) return;
    this.top ??= (this.loaded.instance.exports.malloc(STACK_BYTES) + STACK_BYTES) & ~15;
    this.loaded.imports.env.__stack_pointer.value = this.top;
  }
}
