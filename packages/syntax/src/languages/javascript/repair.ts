const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** Valid TypeScript that the grammar rejects. None of it bears on tests or suppressions. */
export function repair(text: string): string {
  return (
    text
      .replace(/(?<=\bexport )type(?= \*)/g, blank)
      // Variance marks, as in `<in out T>`.
      .replace(/(?<=[<,]\s{0,40})(?:in out|in|out)(?= [A-Z])/g, blank)
      // `import("x").Type` and `<typeof import("x")>` in a type.
      .replace(/\bimport\(["'][^"'\n]{1,200}["']\)(?=\.[A-Z]|>)/g, (type) => "_".repeat(type.length))
      // Without semicolons, a generic call signature, or a member named like `in2`, reads as going on with the line above.
      .replace(/[ \t](?=<[A-Z\n]|in\d)(?<=[\w\])>/]\n{1,2}[ \t]{1,40})/g, (_, at: number) =>
        isSignature(text, at) ? ";" : " ",
      )
  );
}

/** As opposed to JSX, whose tag closes before any parenthesis opens. */
function isSignature(text: string, at: number): boolean {
  return /^.(?:in\d|<[^/]{1,2000}?>\()/.test(text.slice(at, at + 2100));
}
