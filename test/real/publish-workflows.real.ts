import path from "node:path";
import { run } from "@test/sandbox";
import { TOOLS } from "@test/tools";
import { filesUnder, ROOT, read } from "@test/workspace";
import { expect, it } from "vitest";

const tool = (name) => path.join(TOOLS, "workflows/bin", name);
const actionlint = (input) => run(tool("actionlint"), ["-shellcheck", tool("shellcheck"), "-"], { cwd: ROOT, input });

it.each(filesUnder(".github/workflows", ".yml"))("%s passes actionlint", (file) => {
  expect(actionlint(read(file))).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

it("has the workflows' scripts read by shellcheck", () => {
  const unquoted = read(".github/workflows/release.yml").replace('"$REGISTRY"', "$RUNNER_TEMP");
  expect(actionlint(unquoted)).toMatchObject({ status: 1, stdout: expect.stringContaining("SC2086") });
});
