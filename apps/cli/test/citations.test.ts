import path from "node:path";
import { proofmark } from "@test/cli";
import { repoWith } from "@test/sandbox";
import { serve } from "@test/site";
import { expect, it } from "vitest";

it("exits 1 on a secondary source, 0 without, and 2 on a mistake", () => {
  const docs = path.join(repoWith({ "docs/adr/1.md": "https://dev.to/a\n", "docs/b.md": "# B\n" }), "docs");
  const findings = [{ kind: "citation-secondary", path: "docs/adr/1.md", line: 1 }];
  expect(proofmark(docs, ["citations", "--json"])).toMatchObject({ status: 1, json: { verdict: "blocked", findings } });
  expect(proofmark(docs, ["citations", "b.md"])).toMatchObject({
    status: 0,
    stdout: "Pass: no findings. Read 1 document with 0 links.\n",
  });
  expect(proofmark(docs, ["citations", "--allow-private"]).status).toBe(2);
});

it("with --live, refuses a private address and says so", async () => {
  const { origin } = await serve((_, response) => response.end());
  const { stdout } = proofmark(repoWith({ "docs/adr/1.md": `${origin}/a\n` }), ["citations", "--live"]);
  expect(stdout).toContain(
    `Not checked: docs/adr/1.md:1 ${origin}/a (a private address, which needs --allow-private).`,
  );
});
