import { shellCommands } from "@proofmark/core";
import { expect, it } from "vitest";

it.each([
  ["a 'b c' && d | e; f", ["a,b c", "d", "e", "f"]],
  ['echo "x; $(rm y)" `z` # rm w', ["rm,y", "z", "echo,x; $(rm y),`z`"]],
  ["git commit -F - <<'EOF'\nrm x $(y)\nEOF", ["git,commit,-F,-"]],
  ["cat <<EOF\n$(y)\nEOF", ["y", "cat"]],
  ["sudo -u me env A=1 timeout 5s r''m x", ["rm,x"]],
  ["bash -lc 'a; eval \"b c\"'", ['bash,-lc,a; eval "b c"', "a", "eval,b c", "b,c"]],
  ["out=$(a b 2>&1); command -v c", ["a,b", "", "command,-v,c"]],
  ["if a; then for x in 1; do b; done; fi", ["a", "b"]],
  ["for x in 1 $(a); do b $x $xy; done", ["a", "b,1,$xy", "b,$(a),$xy"]],
  ["for x in 1 2; do [[ $x = 1 ]] && b $x; done", ["b,$x"]],
])("finds the programs in %j", (script, expected) => {
  expect(shellCommands(script).map(({ words }) => words.join())).toEqual(expected);
});

it("gives each its variables and the files that it writes", () => {
  expect(shellCommands('HUSKY="0" env B=2 git commit >out 2>&1 <in; { a; } >> log')).toMatchObject([
    { variables: { HUSKY: "0", B: "2" }, writes: ["out"] },
    { words: ["a"], writes: [] },
    { words: [], writes: ["log"] },
  ]);
});

it("stops unrolling loops before they multiply", () => {
  const script = `${"for x in 1 2 3 4 5 6 7 8; do a $x; ".repeat(12)}${"done; ".repeat(12)}`;
  expect(shellCommands(script).length).toBeLessThan(2000);
});
