import { type Git, runGit } from "./process";

const MAX_WORD_LENGTH = 40;
const MAX_LITERALS = 200;

/** Files that may hold a literal, as UTF-8 or as UTF-16. Undefined when git cannot tell. */
export async function grepTree(git: Git, tree: string, literals: readonly string[]): Promise<string[] | undefined> {
  const words = literals.map(longestWord);
  if (words.includes("") || words.length > MAX_LITERALS) return undefined;
  // In UTF-16 a NUL stands between the letters, and an argument cannot hold one.
  const patterns = words.flatMap((word) => ["-e", word, "-e", [...word].join("[^ -~]")]);
  const flags = ["-l", "-z", "-i", "-a", "-E", "--no-color", "--no-textconv", "--no-recurse-submodules"];
  const { code, records, stderr } = await runGit(git, ["grep", ...flags, ...patterns, tree, "--"], {
    accept: [0, 1, 128],
  });
  return code === 128 || stderr !== "" ? undefined : records.map((record) => record.slice(tree.length + 1));
}

/** A part that needs no escaping, and whose case git folds in any locale. */
function longestWord(literal: string): string {
  const [longest = ""] = literal.split(/[^\w:@-]+/).sort((a, b) => b.length - a.length);
  return longest.slice(0, MAX_WORD_LENGTH);
}
