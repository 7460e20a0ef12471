import fs from "node:fs";
import path from "node:path";
import { diskSource, memorySource } from "@proofmark/core";
import { discoverRegistries, REPOSITORY_SKILLS_ROOTS } from "@proofmark/registry-discovery";
import { tempDir, write } from "@test/sandbox";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const KEY = "standards-registry: rules.yml";
const rules = (...ids) => `scope: { languages: [go] }\nrules:\n${ids.map((id) => `  - id: ${id}\n`).join("")}`;
const skill = (folder, registry = rules("A-1"), declared = "rules.yml") => ({
  [`${folder}/SKILL.md`]: `---\nstandards-registry: ${declared}\n---\n`,
  [`${folder}/rules.yml`]: registry,
});

function onDisk(files) {
  const dir = tempDir();
  for (const [name, content] of Object.entries(files)) {
    write(dir, { [name]: content.symlink ? "" : content });
    if (!content.symlink) continue;
    fs.rmSync(path.join(dir, name));
    fs.symlinkSync(content.symlink, path.join(dir, name));
  }
  return diskSource(dir);
}

async function summary(roots) {
  const { registries, problems, notMeasured } = await discoverRegistries(roots);
  return { paths: registries.map(({ path }) => path), problems: problems.map(({ message }) => message), notMeasured };
}

const rootsOf = (source) => REPOSITORY_SKILLS_ROOTS.map((path) => ({ label: path, source, path }));
const only = (...paths) => ({ paths, problems: [], notMeasured: [] });

describe("declarations", () => {
  const withSkill = (text) =>
    summary(rootsOf(memorySource({ ...skill(".claude/skills/s"), ".claude/skills/s/SKILL.md": text })));

  it.each([
    ["an unquoted colon", `---\ndescription: a: b\n${KEY}\n---`],
    ["broken flow lists", `---\nargument-hint: [a] [--b]\n${KEY}\nx: {\n---`],
    ["an unclosed quote", `---\ndescription: "half\n${KEY}\nname: "s"\n---`],
    ["a mark and CRLF", `\ufeff---\r\n${KEY}\r\n---\r\n`],
    ["UTF-16", Buffer.from(`\ufeff---\n${KEY}\n---\n`, "utf16le")],
    ["a late start", `\n<!-- licence\n-->\n---\n${KEY}\n---`],
    ["no closing line", `---\nname: s\n${KEY}\n\n# Title\n`],
    ["quotes and a comment", '---\n"standards-registry": "./rules.yml" # ours\n---'],
    ["the value on the next line", "---\nstandards-registry:\n  rules.yml\n---"],
    ["stray prose below it", `---\n${KEY}\nsome prose\n---`],
    ["another spelling", "---\nStandards_Registry: .\\rules.yml\n---"],
    ["an indented whole", `---\n  name: s\n  ${KEY}\n---`],
    ["metadata", `---\nmetadata:\n  ${KEY}\n---`],
    ["broken metadata", `---\nmetadata:\n  note: a: b\n  ${KEY}\n---`],
  ])("survive %s", async (_, text) => {
    expect(await withSkill(text)).toEqual(only(".claude/skills/s/rules.yml"));
  });

  it.each([
    ["the body", `---\nname: s\n---\n${KEY}\n`],
    ["block text", `---\ndescription: |\n  Write\n  ${KEY}\n---`],
    ["quoted text", `---\ndescription: "Write\n${KEY}\nto opt in"\n---`],
    ["a comment", `---\n# ${KEY}\n---`],
    ["a file with no frontmatter", `# Title\n\n---\n${KEY}\n---`],
    ["a fence after unclosed frontmatter", `---\nname: s\n\n\`\`\`yaml\n${KEY}\n\`\`\`\n---`],
  ])("are not made in %s", async (_, text) => {
    expect(await withSkill(text)).toEqual(only());
  });

  it("survive any one-line description", async () => {
    await fc.assert(
      fc.asyncProperty(fc.string(), async (description) => {
        expect((await withSkill(`---\ndescription: ${description}\n${KEY}\n---`)).paths).toHaveLength(1);
      }),
    );
  });
});

describe.each([
  ["a tree", memorySource],
  ["a folder", onDisk],
])("in %s", (_, sourceOf) => {
  const discover = (files) => summary(rootsOf(sourceOf(files)));

  it("lists every root, with whether it existed", async () => {
    const { rootsSearched } = await discoverRegistries(rootsOf(sourceOf({ ".agents/skills/README.md": "" })));
    expect(rootsSearched).toEqual(
      REPOSITORY_SKILLS_ROOTS.map((path) => ({ path, existed: path === ".agents/skills" })),
    );
  });

  it("follows linked roots and skills, ends loops, and counts a registry once under its real path", async () => {
    const files = {
      ...skill(".agents/skills/a"),
      ...skill("shared/b", rules("B-1")),
      ".claude/skills": { symlink: "../.agents/skills" },
      ".agents/skills/b": { symlink: "../../shared/b" },
      ".agents/skills/a/up": { symlink: ".." },
    };
    expect(await discover(files)).toEqual(only(".agents/skills/a/rules.yml", "shared/b/rules.yml"));
  });

  it("lists links that lead nowhere", async () => {
    const files = { ".claude/skills/gone": { symlink: "x" }, ".claude/skills/self": { symlink: "self" } };
    expect((await discover(files)).notMeasured).toEqual([
      { what: ".claude/skills/gone", reason: "not searched: it is a link to nothing" },
      { what: ".claude/skills/self", reason: "not searched: it is a link that leads round in a loop" },
    ]);
  });

  it.each(["../s2/rules.yml", "../../../../missing.yml", "/rules.yml", "C:\\rules.yml", "link.yml", "out/rules.yml"])(
    "refuses the path %s",
    async (declared) => {
      const { registries, problems } = await discoverRegistries(
        rootsOf(
          sourceOf({
            ...skill(".claude/skills/s", rules("A-1"), declared),
            ".claude/skills/s2/rules.yml": rules("B-1"),
            ".claude/skills/s/link.yml": { symlink: "../s2/rules.yml" },
            ".claude/skills/s/out": { symlink: "../s2" },
          }),
        ),
      );
      expect([registries, problems.map(({ code }) => code)]).toEqual([[], ["REGISTRY_PATH_ESCAPES"]]);
    },
  );

  it("allows a name that only begins with dots, and a skill whose files are linked one by one", async () => {
    const files = {
      ...skill(".claude/skills/a", "", "..rules.yml"),
      ".claude/skills/a/..rules.yml": rules("A-1"),
      ...skill("dotfiles/b", rules("B-1")),
      ".claude/skills/b/SKILL.md": { symlink: "../../../dotfiles/b/SKILL.md" },
      ".claude/skills/b/rules.yml": { symlink: "../../../dotfiles/b/rules.yml" },
    };
    expect(await discover(files)).toEqual(only(".claude/skills/a/..rules.yml", "dotfiles/b/rules.yml"));
  });

  it.each([
    ["gone.yml", "the registry gone.yml does not exist"],
    [".", "the registry . cannot be loaded: it is not a text file"],
    ["", "`standards-registry` names no file"],
  ])("names the line that declares %j", async (declared, fault) => {
    const { problems } = await discover(skill(".claude/skills/s", "", declared));
    expect(problems).toEqual([`.claude/skills/s/SKILL.md:2: ${fault}.`]);
  });

  it("finds grouped skills, leaves a skill's samples alone, and says where it stopped", async () => {
    const files = {
      ...skill(".claude/skills/group/s"),
      ...skill(".claude/skills/group/s/templates/new", "", "todo.yml"),
      ...skill(".claude/skills/1/2/3/4/5/6/7", rules("B-1")),
    };
    expect(await discover(files)).toEqual({
      ...only(".claude/skills/group/s/rules.yml"),
      notMeasured: [{ what: ".claude/skills", reason: "the search was cut short at 6 folders deep" }],
    });
  });
});

it("follows a link out of a folder on disk, but not out of a tree", async () => {
  const files = { ".claude/skills/s": { symlink: path.join(onDisk(skill("s")).directory, "s") } };
  const home = { label: "~/.claude/skills", source: onDisk(files), path: ".claude/skills" };
  expect(await summary([home])).toEqual(only("~/.claude/skills/s/rules.yml"));
  expect((await summary(rootsOf(memorySource(files)))).notMeasured).toEqual([
    { what: ".claude/skills/s", reason: "not searched: it is a link that leaves the repository" },
  ]);
});

describe("a shared ID", () => {
  const discover = (files) => summary(rootsOf(memorySource({ ...skill(".claude/skills/s"), ...files })));

  it("is no fault in a copy, whatever its line endings, or in a reference-only registry", async () => {
    const copy = skill(".agents/skills/t", rules("A-1").replaceAll("\n", "\r\n"));
    const reference = skill(".codex/skills/u", "rules: [{ id: A-1 }]");
    expect(await discover({ ...copy, ...reference })).toEqual(
      only(".claude/skills/s/rules.yml", ".codex/skills/u/rules.yml"),
    );
  });

  it("goes to the earlier of two versions of a skill, and says so", async () => {
    const reason = "it differs from the same skill's .claude/skills/s/rules.yml, which is used instead";
    expect(await discover(skill(".agents/skills/s", rules("A-1", "A-2")))).toEqual({
      ...only(".claude/skills/s/rules.yml"),
      notMeasured: [{ what: ".agents/skills/s/rules.yml", reason }],
    });
  });

  it("is a problem between two skills", async () => {
    expect((await discover(skill(".claude/skills/t", rules("B-1", "a-1")))).problems).toEqual([
      ".claude/skills/t/rules.yml:4: duplicate rule ID a-1, which is also at .claude/skills/s/rules.yml:3.",
    ]);
  });
});
