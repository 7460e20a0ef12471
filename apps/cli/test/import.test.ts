import fs from "node:fs";
import path from "node:path";
import { proofmark } from "@test/cli";
import { commit, repoWith, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";

const cli = (cwd, line) => proofmark(cwd, line.split(" "));

describe("rules import", () => {
  it("drafts a clean registry from the project's own guides, once", () => {
    const repo = repoWith({
      "AGENTS.md": "- Never log tokens\n- Never force-push",
      ".gitignore": "CLAUDE.local.md",
      "CLAUDE.local.md": "- Use my own style",
      "vendor/x/AGENTS.md": "- Use their style",
      "test/fixtures/CLAUDE.md": "- Use a sample style",
    });
    fs.symlinkSync("AGENTS.md", path.join(repo, "CLAUDE.md"));
    expect(cli(repo, "rules import --dry-run --json").json).toMatchObject({
      guides: ["AGENTS.md"],
      rules: [{ id: "NO-LOG-TOKENS", source: "AGENTS.md:1" }],
      leftOut: [{ source: "AGENTS.md:2" }],
    });
    expect(fs.existsSync(path.join(repo, ".claude"))).toBe(false);
    expect(cli(repo, "rules import").stdout).toContain("proofmark review run");
    expect(cli(repo, "rules lint --json").json).toMatchObject({ counts: { rules: 1 }, problems: [], warnings: [] });
    expect(cli(repo, "rules import --json").json.changed).toEqual([]);
    expect(cli(repo, "rules import CLAUDE.local.md --json").json.rules).toMatchObject([{ status: "added" }]);
    expect(cli(repo, "rules import nope.md --json").json.error.code).toBe("GUIDE_MISSING");
  });
});

describe("starters", () => {
  it("are offered, load cleanly, find slips without blocking, and go unless edited", () => {
    const repo = repoWith({ "CLAUDE.md": "", "pyproject.toml": "" });
    const offers = cli(repo, "init --dry-run --host claude").stdout;
    expect(offers.match(/rules import|--starter \w+/g)).toEqual(["rules import", "--starter python"]);
    cli(repo, "init --yes --host claude --starter typescript --starter python,swift");
    expect(cli(repo, "rules lint --json").json).toMatchObject({ counts: { rules: 32 }, problems: [], warnings: [] });

    commit(repo);
    write(repo, { "a.ts": "debugger;\n", "a.py": "breakpoint()\n", "a.swift": 'fatalError("TODO")\n' });
    const { verdict, findings } = cli(repo, "check --static --json").json;
    const hits = findings.flatMap(({ ruleId }) => ruleId ?? []).sort();
    expect([verdict, hits]).toEqual(["pass", ["PY-DEBUGGER", "SWIFT-PLACEHOLDER", "TS-DEBUGGER"]]);

    const skills = path.join(repo, ".claude/skills");
    fs.appendFileSync(path.join(skills, "swift-rules/rules.yml"), "# ours\n");
    cli(repo, "uninstall --yes");
    expect(fs.readdirSync(skills, { recursive: true }).sort()).toEqual([
      "swift-rules",
      "swift-rules/SKILL.md",
      "swift-rules/rules.yml",
    ]);
  });
});
