import { expect, it } from "vitest";
import { canWrite } from "../src/guard/quick";

const writes = (command) => canWrite({ type: "shell", command });

it.each([
  "git branch -a",
  "git --no-pager -C sub log | sort | uniq -c",
  "gh pr view 3",
  "jq '.a | select(. > 1)' package.json",
  'grep -E "a|b;c" src',
  "node --version",
])("%s only reads", (command) => {
  expect(writes(command)).toBe(false);
});

it.each([
  "gh pr checkout 3",
  "git stash",
  "sort -uo a b",
  "uniq a b",
  "jq . a > b",
  'echo "$(rm a)"',
  "echo \\'; rm a; echo \\'",
  "sed -n '1p;w out' a",
  "npm --version patch",
])("%s may write", (command) => {
  expect(writes(command)).toBe(true);
});
