// A page with a `console` block is followed from top to bottom, as a reader would, on the built programs.
// When the output has changed on purpose, `--update` writes it into the page.
import fs from "node:fs";
import path from "node:path";
import { MAIN } from "@test/cli";
import { exchangesIn, fileFor, PAGES, partsOf } from "@test/manual";
import { cleanEnv, repoWith, run, tempDir, write } from "@test/sandbox";
import { read } from "@test/workspace";
import { expect, it } from "vitest";

/** The project that a page takes for granted. Any other page starts in an empty folder. */
const GIVEN = {
  "docs/tribunal.md": {
    "CLAUDE.md": `# Guide${"\n".repeat(10)}## Rules\n\n1. Write tests.\n2. Keep commits small.\n3. Never push to \`main\`.\n`,
  },
};

const SHOWN_FOLDER = "/home/you";
/** Commits, days and durations differ from run to run. A finding's id does not. */
const VARYING =
  /\b[0-9a-f]{10}\b|(?<=(?:Base:|Baseline|tree) )[0-9a-f]{8}\b|\d{4}-\d\d-\d\d(T[\d:]+Z)?|\b[\d.]+ m?s\b/g;
const steady = (output) => output.replace(VARYING, "…");

/** Runs one command at a time, and keeps the folder, the functions and `$?` for the next. */
function terminalIn(cwd) {
  const own = tempDir();
  fs.symlinkSync(MAIN, path.join(own, "proofmark"));
  fs.symlinkSync(path.join(MAIN, "../hook.cjs"), path.join(own, "proofmark-hook"));
  write(own, { state: "" });
  const PATH = [own, path.dirname(process.execPath), cleanEnv.PATH].join(path.delimiter);
  const env = { PATH, HOME: tempDir(), STATE: path.join(own, "state") };
  const keep = `status=$?; { declare -f; printf 'cd %q; (exit %d)' "$PWD" $status; } > "$STATE"; exit $status`;
  return (command) => run("bash", ["-c", `. "$STATE"\n${command}\n${keep}`], { cwd, env });
}

function edited(text, diff) {
  const side = (other) =>
    diff
      .trimEnd()
      .split("\n")
      .flatMap((line) => (line.startsWith(other) ? [] : line.slice(1)))
      .join("\n");
  expect(text).toContain(side("+"));
  return text.replace(side("+"), () => side("-"));
}

/** The page, with what each command really printed. */
function follow(page) {
  const start = fs.realpathSync(GIVEN[page] ? repoWith(GIVEN[page]) : tempDir());
  const enter = terminalIn(start);
  const transcript = ({ command, shown }) => {
    // Stderr is not compared, since a slow run reports its progress there.
    const { status, stdout, stderr } = enter(command);
    expect(status === 0 || (status === 1 && stdout !== ""), `${command}\n${stderr}`).toBe(true);
    const printed = stdout.replaceAll(start, SHOWN_FOLDER);
    return `$ ${command}\n${steady(printed) === steady(shown) ? shown : printed}`;
  };
  const lines = read(page).split(/^/m);
  for (const block of partsOf(page).blocks) {
    const file = fileFor(block);
    if (file) {
      const cwd = enter("pwd").stdout.trim();
      const before = () => fs.readFileSync(path.join(cwd, file), "utf8");
      write(cwd, { [file]: block.language === "diff" ? edited(before(), block.text) : block.text });
    } else if (block.language === "console") {
      lines.fill("", block.line, block.line + block.text.split(/^/m).length);
      lines[block.line] = exchangesIn(block).map(transcript).join("");
    }
  }
  return lines.join("");
}

const WALKTHROUGHS = PAGES.filter((page) => partsOf(page).blocks.some(({ language }) => language === "console"));

// The pages are written for a POSIX shell.
it.skipIf(process.platform === "win32").each(WALKTHROUGHS)("%s shows what its commands print", async (page) => {
  await expect(follow(page)).toMatchFileSnapshot(`../${page}`);
});
