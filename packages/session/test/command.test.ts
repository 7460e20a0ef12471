import path from "node:path";
import { tempDir } from "@test/sandbox";
import { expect, it } from "vitest";
import { programFor } from "../src/command";

it("never has npx fetch a package, where the hook is installed without the command", () => {
  const folder = tempDir();
  expect(programFor(path.join(folder, "a/hook/dist/main.cjs"), folder, { PATH: "" })).toBe(
    "npx --no-install proofmark",
  );
});
