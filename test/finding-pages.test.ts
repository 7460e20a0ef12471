import fs from "node:fs";
import { FINDING_KINDS } from "@proofmark/core";
import { check, checkCitations, explain, reviewPrompt } from "@proofmark/gate";
import { repoWith, write } from "@test/sandbox";
import { serve } from "@test/site";
import { fences } from "@test/workspace";
import { describe, expect, it } from "vitest";

const [REVIEW, MANIFEST] = [".proofmark/reviews/review.json", ".proofmark/reviews/criteria-manifest.json"];

/** An example is a diff in which `@@ PATH` starts each file, and every file is shown whole. */
function sidesOf(example) {
  const [before, after] = [{}, {}];
  for (const part of example.split(/^@@ /m).slice(1)) {
    const [path, ...lines] = part.split("\n");
    const side = (other) => lines.filter((line) => !line.startsWith(other)).map((line) => line.slice(1));
    [before[path], after[path]] = [side("+").join("\n"), side("-").join("\n")];
  }
  return { before, after };
}

/** The examples' sites are played by a server on loopback. */
async function deadLinksIn(repo, files) {
  const { origin } = await serve((request, response) => response.writeHead(request.url === "/gone" ? 404 : 200).end());
  for (const [path, text] of Object.entries(files)) write(repo, { [path]: text.replace(/https:\/\/[^/]+/g, origin) });
  return (await checkCitations({ repo, live: true, allowPrivate: true, resolve: async () => [] })).findings;
}

describe.each(FINDING_KINDS)("the page for %s", (kind) => {
  const page = explain(kind);
  const [bad, good, excepted] = fences(page, "diff").map(sidesOf);

  /** Later examples happen in the project that the first one shows. */
  async function findingsOf({ before, after }) {
    const repo = repoWith({ ...bad.before, ...before });
    write(repo, after);
    if (kind === "citation-dead") return deadLinksIn(repo, after);
    if (after[REVIEW]) {
      const { manifestPath, manifestSha256 } = await reviewPrompt({ repo });
      write(repo, {
        [REVIEW]: after[REVIEW].replace("DIGEST", manifestSha256),
        [MANIFEST]: fs.readFileSync(manifestPath),
      });
    }
    return (await check({ repo, proveTests: true, static: kind === "toolchain-unwired", asOf: "2027-01-01" })).findings;
  }

  it("has its parts", () => {
    expect(page.match(/^#+ .*/gm)).toEqual([
      `# ${kind}`,
      "## Why it matters",
      "## Bad",
      "## Good",
      "## When an exception is fair",
    ]);
  });

  it("has a bad example that is found", async () => {
    expect(await findingsOf(bad)).toEqual([expect.objectContaining({ kind })]);
  });

  it("has a good example that passes without a warning", async () => {
    expect((await findingsOf(good)).filter(({ severity }) => severity !== "suggestion")).toEqual([]);
  });

  if (excepted) {
    it("has an exception that excuses it", async () => {
      expect(await findingsOf(excepted)).toMatchObject([{ kind, excusedBy: { expiry: "2027-02-01" } }]);
    });
  }
});
