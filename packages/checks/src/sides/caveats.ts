import fs from "node:fs";
import path from "node:path";
import type { NotMeasured } from "@proofmark/core";
import { roleOf } from "@proofmark/diff-census";
import type { Check } from "../definition";
import { builtFrom } from "../rerun/leaks";
import type { Stage } from "./stage";

const INLINE_TEST = /#\[(cfg\(test\)|(\w+::)?test)\]/;

/** The ways in which two sides may agree without having been told apart. `code` is what differs between them. */
export function caveatsOf(check: Check, [a, b]: readonly [Stage, Stage], code: readonly string[]): NotMeasured[] {
  if (code.length === 0) {
    return [{ what: "any difference in the code", reason: "apart from tests and documents, the sides are the same" }];
  }
  const words = new Set([check.command].flat().flatMap((word) => word.split(/[\s=;&|"']+/).map(path.posix.normalize)));
  const holdsTests = (file: string): boolean =>
    [a, b].some((side) => {
      const onDisk = path.join(side.path, file);
      return side.files.has(file) && fs.lstatSync(onDisk).isFile() && INLINE_TEST.test(fs.readFileSync(onDisk, "utf8"));
    });
  const outputs = new Set([...a.files].flatMap((file) => /^(.*?\/)?(dist|out)\//.exec(file)?.[0] ?? []));
  const unchangedBuilds = builtFrom(code, [...outputs]).filter(
    (folder) => fs.existsSync(path.join(a.path, folder)) && !code.some((file) => file.startsWith(folder)),
  );
  const those = (files: readonly string[], reason: string) => files.map((what) => ({ what, reason }));
  return [
    ...those(
      code.filter((file) => roleOf(file) === "lockfile"),
      "it differs, and nothing was installed from it",
    ),
    ...those(
      code.filter((file) => words.has(file)),
      "the command names it, and each side used its own",
    ),
    ...those(
      code.filter((file) => file.endsWith(".rs") && holdsTests(file)),
      "its tests are inside it, so each side ran its own",
    ),
    ...those(unchangedBuilds, "the same build is on both sides, though the code beside it differs"),
  ];
}
