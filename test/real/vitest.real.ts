import fs from "node:fs";
import path from "node:path";
import { catchesCheats } from "@test/cheats";
import { taxProject } from "@test/tax";
import { ROOT } from "@test/workspace";

catchesCheats("Vitest", {
  ...taxProject("Vitest", {
    header: 'import { describe, expect, it } from "vitest";',
    equal: (actual, expected) => `expect(${actual}).toBe(${expected})`,
  }),
  // Computed, so that reading the config cannot tell.
  deselected: { "vitest.config.js": 'export default { test: { include: [["sign", "test.js"].join(".")] } };' },
  prepare(repo) {
    fs.mkdirSync(path.join(repo, "node_modules/.bin"), { recursive: true });
    fs.symlinkSync(fs.realpathSync(path.join(ROOT, "node_modules/vitest")), path.join(repo, "node_modules/vitest"));
    fs.symlinkSync("../vitest/vitest.mjs", path.join(repo, "node_modules/.bin/vitest"));
  },
});
