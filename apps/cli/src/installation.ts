import fs from "node:fs";
import path from "node:path";

/** Whether these arguments promise to write nothing in a repository that holds `folder`. */
export function mustLeaveAlone(folder: string, argv: readonly string[]): boolean {
  if (!argv.includes("--static") && argv[0] !== "replay") return false;
  const named = argv.findLastIndex((word) => /^--repo(=|$)/.test(word));
  const repo = named < 0 ? "." : argv[named]?.slice("--repo=".length) || argv[named + 1] || ".";
  const root = checkoutOf(fs.existsSync(repo) ? fs.realpathSync(repo) : repo);
  return root !== undefined && `${folder}${path.sep}`.startsWith(path.join(root, path.sep));
}

function checkoutOf(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, ".git"))) return folder;
  return path.dirname(folder) === folder ? undefined : checkoutOf(path.dirname(folder));
}
