/** Compiles an RE2 pattern, which runs in linear time. The engine is large, so it is loaded on first use. */
export async function compilePattern(pattern: string): Promise<(text: string) => boolean> {
  const { RE2JS } = await import("re2js");
  const compiled = RE2JS.compile(pattern);
  return (text) => compiled.test(text);
}
