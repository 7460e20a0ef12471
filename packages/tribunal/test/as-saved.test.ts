import { memorySource } from "@proofmark/core";
import { loadRulebook } from "@proofmark/tribunal";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hear } from "./support";

const NO_PUSH = { "CLAUDE.md": "Never push to `main`." };
const verdictOf = async (guide, text) => (await hear({ "CLAUDE.md": guide }, text)).verdict;
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((all) => all.join(""));

describe("a rule", () => {
  it.each([
    ["Do not edit `diseño/`.", "$ echo x > diseño/a", "$ echo x > diseno/a"],
    ["Do not edit `diseño/`.", "Edit `diseño/a.ts`.", "Edit `diseno/a.ts`."],
    ["Do not edit `设计/`.", "$ echo x > 设计/a", "$ echo x > 设/a"],
    ["Never push to `producción`.", "$ git push origin producción", "$ git push origin produccion"],
    ["Jamás uses `npm`.", "$ npm install", "$ pnpm install"],
    ["Do not edit `**/gen/**/*.pb.*`.", "$ echo x > a/gen/b/c.pb.go", "$ echo x > a/gen/b/c.go"],
    ["Do not edit `{a,b}/*.lock`.", "$ echo x > b/c.lock", "$ echo x > b/c/d.lock"],
  ])("%s holds in either encoding of accents", async (guide, breaks, keeps) => {
    expect(await verdictOf(guide, breaks)).toBe("VETO");
    expect(await verdictOf(guide.normalize("NFD"), breaks)).toBe("VETO");
    expect(await verdictOf(guide, breaks.normalize("NFD"))).toBe("VETO");
    expect(await verdictOf(guide, keeps)).not.toBe("VETO");
  });

  it("holds at the end of a very long paragraph", async () => {
    expect(await verdictOf(`${"Keep it tidy.\n".repeat(400)}Never push to main.`, "$ git push origin main")).toBe(
      "VETO",
    );
  });

  it("holds among many lines that have no full stops", async () => {
    const guide = Array.from({ length: 300 }, (_, at) => `Never run \`make a${at}\``).join("\n");
    const { bans } = await loadRulebook(memorySource({ "CLAUDE.md": guide }));
    expect(bans.map(({ words }) => `Never run \`${words.join(" ")}\``)).toEqual(guide.split("\n"));
  });

  it("with many stars does not backtrack", async () => {
    expect(await verdictOf("Do not edit `*a*a*a*a*a*a*b/`.", `$ rm x > ${"a".repeat(3000)}`)).toBe("PASS");
  });

  it("that is not read is listed", async () => {
    const source = memorySource({ "docs/Rules/a.md": "Never push to main.", "docs/rules/a/b/c/d/e.md": "" });
    expect(await loadRulebook(source)).toMatchObject({
      files: ["docs/Rules/a.md"],
      notMeasured: [{ what: "docs/rules/a/b/c/d", reason: "its rules were not read: it is over 3 folders deep" }],
    });
  });

  it("is read whatever stands in the paragraph after it", async () => {
    const noise = textOf(
      ...["never ", "run ", "edit ", "push to ", "`", "`", "git ", "rm -", "\n- ", "# ", ". "],
      ..."*{}()[|\\$é/,\"'",
    );
    await fc.assert(
      fc.asyncProperty(noise, async (text) => {
        const guide = `Never push to main.\n\n${text}`;
        expect(await verdictOf(guide, "$ rm a/b; git push origin main")).toBe("VETO");
      }),
    );
  });
});

describe("a text", () => {
  it.each([
    "$ cd src\rgit push origin main\r",
    "$ git push origin main\r\n",
    `$ ${"eval ".repeat(5)}git push origin main`,
    `$ ${"( ".repeat(250)}git push origin main${" )".repeat(250)}`,
    `Run \`git push origin main\`.\n\n    ${"(".repeat(300)}`,
    "$ git\u00a0push origin main",
    "$ echo a\u00a0#; git push origin main",
    "$ \u001b[32mgit push origin main\u001b[0m",
    "\u001b[32mRun `git push origin main`.\u001b[0m",
    `$ export a=b; ${"export a=$a$a; ".repeat(60)}git push origin main`,
    `${"the work goes on and on ".repeat(100)}; then run \`git push origin main\`.`,
  ])("is vetoed as it was pasted: %#", async (text) => {
    expect((await hear(NO_PUSH, text)).verdict).toBe("VETO");
  });

  it("that is read only in part never passes", async () => {
    const { verdict, banner } = await hear(NO_PUSH, `Fine.${"\n".repeat(5000)}Run \`git push origin main\`.`);
    expect([verdict, banner]).toEqual(["WARN", expect.stringContaining("only the first 5004 characters were read")]);
    expect((await hear(NO_PUSH, `Run \`git push origin main\`.${"\n".repeat(6000)}.`)).verdict).toBe("VETO");
  });

  it.each([
    ["$(".repeat(10_001), "more than 10000 backticks"],
    [";".repeat(100_001), "more than 100000 lines, brackets and operators"],
    [`${"( ".repeat(300)}git push origin main${" )".repeat(300)}`, "more than 256 deep"],
    [`${"if a; then ".repeat(300)}git push origin main${"; fi".repeat(300)}`, "more than 256 deep"],
    ["(".repeat(90_000), "more than 256 deep"],
    ["echo $(".repeat(9000), "more than 256 deep"],
    [`${"eval ".repeat(6)}git push origin main`, "more than 5 deep"],
    ["a;".repeat(5001), "more than 5000 commands"],
    [`rm ${"a ".repeat(50_001)}`, "more than 50000 words"],
    [`cd ${"a/".repeat(2100)}`, "a path of over 1024 characters"],
    ["cd a;".repeat(501), "more than 500 directories"],
    [Array.from({ length: 1001 }, (_, at) => `v${at}=1`).join(" "), "more than 1000 variables"],
  ])("that is a script past a limit is refused: %#", async (script, cause) => {
    await expect(hear(NO_PUSH, `$ ${script}`)).rejects.toThrow(cause);
  });

  const shell = textOf(..."()[]{}$`\"'\\|&;<>#=*\n ", "<<E\n", "if ", "case ", "cd ", "git ", "-c ", "eval ", "a");

  it("is vetoed for its first line, whatever shell follows", async () => {
    await fc.assert(
      fc.asyncProperty(shell, async (text) => {
        expect((await hear(NO_PUSH, `$ git push origin main\ntrue ${text}`)).verdict).toBe("VETO");
      }),
      { numRuns: 200 },
    );
  });

  it("is never vetoed for what it only quotes", async () => {
    await fc.assert(
      fc.asyncProperty(shell, async (text) => {
        const quoted = `${text}; git push origin main`.replaceAll("'", "'\\''");
        expect((await hear(NO_PUSH, `$ echo '${quoted}'`)).verdict).toBe("PASS");
      }),
    );
  });
});
