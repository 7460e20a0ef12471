const MAX_TOKENS = 200;

/** Whether `-m EXPRESSION` runs a test with these marks. An empty expression runs every test. */
export function selects(expression: string, marks: { has(name: string): boolean }): boolean {
  const tokens = expression.match(/[()]|[^\s()]+/g) ?? [];
  if (tokens.length === 0 || tokens.length > MAX_TOKENS) return true;
  let next = 0;
  const takes = (token: string): boolean => tokens[next] === token && ++next > 0;
  const listOf = (operator: string, item: () => boolean): boolean[] => {
    const values = [item()];
    while (takes(operator)) values.push(item());
    return values;
  };
  const any = (): boolean => listOf("or", () => listOf("and", term).every(Boolean)).some(Boolean);
  const term = (): boolean => {
    if (takes("not")) return !term();
    if (!takes("(")) return marks.has(tokens[next++] ?? "");
    const value = any();
    takes(")");
    return value;
  };
  // What is left over, such as a mark's arguments, is not understood.
  return any() || next < tokens.length;
}
