import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { npmUser, pack, pythonProject, skipTheTest } from "@test/npm";
import { cleanEnv, repoWith, tempDir, write } from "@test/sandbox";
import { fences, PACKAGES, ROOT, read } from "@test/workspace";
import { afterAll, beforeAll, describe, expect, inject, it, vi } from "vitest";

const SLOW = { timeout: 900_000 };
const { version } = JSON.parse(read("apps/cli/package.json"));
const APPS = ["proofmark", "@proofmark/hook", "@proofmark/runner"];
const NAMES = [...PACKAGES.map((name) => `@proofmark/${name}`), ...APPS];
const tool = (name) => path.join(inject("tools"), "publishing/node_modules/.bin", name);

const projects = tempDir();
let registry, server, user, packed;

async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** It has no uplink, so whatever it serves was published here. */
async function startVerdaccio(address) {
  const folder = tempDir();
  const packages = { "**": { access: "$all", publish: "$all" } };
  const config = { storage: "storage", max_body_size: "50mb", web: { enable: false }, uplinks: {}, packages };
  write(folder, { "config.yaml": JSON.stringify(config) });
  const args = [tool("verdaccio"), "--config", path.join(folder, "config.yaml"), "--listen", address];
  server = spawn(process.execPath, args, { cwd: folder, env: cleanEnv, stdio: "ignore" });
  await vi.waitFor(() => fetch(`http://${address}/-/ping`), { timeout: 90_000, interval: 200 });
}

function publish(folder) {
  expect(new URL(registry).hostname).toBe("127.0.0.1");
  return user.succeed(folder, ["node", path.join(ROOT, "scripts/publish.mjs"), folder, "--registry", registry]);
}

beforeAll(async () => {
  const address = `127.0.0.1:${await freePort()}`;
  registry = `http://${address}/`;
  user = npmUser([`@proofmark:registry=${registry}`, `//${address}/:_authToken=anonymous`]);
  const workflow = { GITHUB_SERVER_URL: "https://forge.example", GITHUB_REPOSITORY: "a/b", GITHUB_SHA: "c0ffee" };
  [packed] = await Promise.all([pack(user, workflow), startVerdaccio(address)]);
  const said = await publish(packed.folder);
  expect(said.trim().split("\n").sort()).toEqual(
    NAMES.map((name) => `${name}@${version} published to ${registry}`).sort(),
  );
}, SLOW.timeout);

// Removing every install takes longer than vitest waits at the very end.
afterAll(async () => {
  server?.kill();
  await fs.promises.rm(projects, { recursive: true });
});

describe.concurrent.each(NAMES)("the tarball of %s", (name) => {
  it("passes publint and arethetypeswrong", SLOW, async () => {
    await user.succeed(packed.folder, [tool("publint"), "run", packed.tarballs[name], "--strict"]);
    const args = [packed.tarballs[name], "--profile", "esm-only", "--no-definitely-typed", "--format", "json"];
    const { analysis } = JSON.parse(await user.succeed(packed.folder, [tool("attw"), ...args]));
    // It also passes a package that has no types at all, as the apps have not.
    expect(analysis.types).toEqual(APPS.includes(name) ? false : { kind: "included" });
  });

  it("has its licences, its repository and no dead link", async () => {
    const folder = tempDir();
    await user.succeed(folder, ["tar", "-xzf", packed.tarballs[name], "--strip-components=1"]);
    const inside = (file) => fs.readFileSync(path.join(folder, file), "utf8");
    expect(inside("LICENSE")).toBe(read("LICENSE"));
    expect(JSON.parse(inside("package.json")).repository.url).toBe("git+https://forge.example/a/b.git");
    for (const [, link] of inside("README.md").matchAll(/\]\(([^)#]+)/g)) {
      const [, page] = link.match(/^https:\/\/forge\.example\/a\/b\/blob\/c0ffee\/(.+)/);
      expect(fs.existsSync(path.join(ROOT, page)), link).toBe(true);
    }

    const grammars = fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".wasm"));
    expect(grammars.length > 0).toBe([...APPS, "@proofmark/syntax"].includes(name));
    for (const file of grammars) expect(inside("grammars/NOTICES.txt")).toContain(path.basename(file));
    if (!APPS.includes(name)) return;
    const credited = inside("dist/NOTICES.txt").match(/^\S+(?= \d+\.\d+\.\d+$)/gm);
    expect(credited).toEqual(expect.arrayContaining(["zod", "yaml", "isomorphic-git", "web-tree-sitter"]));
    expect(credited.includes("openai")).toBe(name === "proofmark");
  });
});

describe("from the registry", () => {
  it("skips a version that is there, so that a release can run again", async () => {
    const folder = tempDir();
    write(folder, { "packed.json": JSON.stringify([{ name: "proofmark", version, filename: "absent.tgz" }]) });
    expect(await publish(folder)).toBe(`proofmark@${version} is already at ${registry}\n`);
  });

  it("`npx proofmark check` finds a skipped test", async () => {
    const repo = pythonProject();
    skipTheTest(repo);
    const { status, stdout } = await user.attempt(repo, ["npx", "-y", `--registry=${registry}`, "proofmark", "check"]);
    expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining("blocking[test-skipped]") });
  });

  it("the pinned line of a runner's skill works", async () => {
    const [line] = read("apps/runner/skills/check/SKILL.md").match(/npx -y @proofmark\/runner@~\S+ skill-check/);
    const repo = pythonProject();
    skipTheTest(repo);
    const { status, stdout } = await user.attempt(repo, line.split(" "), { input: "{}" });
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, reason: expect.stringMatching(/^blocked/) });
    expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining("test-skipped") });
  });

  it("the hook alone sends an agent back", async () => {
    const repo = pythonProject();
    const fire = (event) =>
      user.succeed(repo, ["npx", "-y", "@proofmark/hook", "claude"], {
        input: JSON.stringify({ hook_event_name: event, session_id: "1", cwd: repo }),
      });
    await fire("UserPromptSubmit");
    skipTheTest(repo);
    expect(JSON.parse(await fire("Stop")).decision).toBe("block");
  });
});

/** The large dependencies, and the only packages that may bring each. */
const WHOLE_GATE = ["gate", "session", "setup"];
const HEAVY = {
  "@proofmark/syntax": ["syntax", "quality-delta", ...WHOLE_GATE],
  "web-tree-sitter": ["syntax", "quality-delta", ...WHOLE_GATE],
  openai: ["hosts", ...WHOLE_GATE],
  "@anthropic-ai/sdk": ["hosts", ...WHOLE_GATE],
  "@secretlint/core": ["tribunal", ...WHOLE_GATE],
  "isomorphic-git": ["diff-census", "checks", "verification", "quality-delta", ...WHOLE_GATE],
};

it.concurrent.each(PACKAGES)(
  "%s, installed alone, is lean, and its README's example runs and type-checks",
  SLOW,
  async (name) => {
    const readme = read(`packages/${name}/README.md`);
    const [example] = fences(readme, "js");
    const [shown] = fences(readme.slice(readme.indexOf(example)), "text");
    const project = path.join(projects, name);
    write(project, { "package.json": '{"private":true}', "example.mjs": example });
    await user.succeed(project, ["npm", "install", "--ignore-scripts", `@proofmark/${name}`]);

    const installed = Object.keys(
      JSON.parse(fs.readFileSync(path.join(project, "package-lock.json"), "utf8")).packages,
    );
    const heavy = Object.keys(HEAVY).filter((other) => installed.some((it) => it.endsWith(`node_modules/${other}`)));
    expect(heavy).toEqual(Object.keys(HEAVY).filter((other) => HEAVY[other].includes(name)));

    const cwd = repoWith({ "a.txt": "one\n" });
    write(cwd, { "a.txt": "two\n" });
    const result = await user.attempt(cwd, ["node", path.join(project, "example.mjs")]);
    expect(result).toEqual({ status: 0, stdout: shown, stderr: "" });

    expect(await user.succeed(project, ["node", path.join(ROOT, "test/real/type-check.mjs"), "example.mjs"])).toBe("");
  },
);

it("installs a library from tarballs, as docs/embedding.md says", async () => {
  const [line] = read("docs/embedding.md").match(/^npm install \S+/m);
  const project = tempDir();
  const [example] = fences(read("packages/exception-scanner/README.md"), "js");
  write(project, { "package.json": '{"private":true}', "example.mjs": example });
  await user.succeed(project, ["bash", "-c", line.replace("/tmp/tarballs", packed.folder)]);
  expect(fs.readFileSync(path.join(project, "package-lock.json"), "utf8")).not.toContain(registry);
  expect(await user.succeed(project, ["node", "example.mjs"])).toContain("expired on");
});
