/** Every value given to an option whose whole name matches, as `--name=value` or `--name value`. */
export function valuesOf(args: readonly string[], name: RegExp | undefined): { option: string; value: string }[] {
  return args.flatMap((arg, index) => {
    const [option = "", ...joined] = arg.split("=");
    const value = joined.length > 0 ? joined.join("=") : args[index + 1];
    return name?.test(option) && value !== undefined ? [{ option, value }] : [];
  });
}

/** What follows the leading options. Those that match `valued` take the next word with them. */
export function afterOptions(args: readonly string[], valued?: RegExp): string[] {
  let index = 0;
  while (/^[-+]/.test(args[index] ?? "")) index += valued?.test(args[index] ?? "") ? 2 : 1;
  return args.slice(index);
}

/** The words that are neither options nor, going by `valued`, their values. */
export function operandsOf(args: readonly string[], valued?: RegExp): string[] {
  return args.filter((arg, index) => !/^[-+]/.test(arg) && !valued?.test(args[index - 1] ?? ""));
}

/** A pattern for exactly one of these names, which are separated by spaces and may be patterns themselves. */
export function oneOf(...names: string[]): RegExp {
  return new RegExp(`^(?:${names.join(" ").split(" ").join("|")})$`);
}
