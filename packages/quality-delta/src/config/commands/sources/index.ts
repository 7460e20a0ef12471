import type { TaskSource } from "../model";
import { github } from "./github";
import { gitlab } from "./gitlab";
import { lefthook, preCommit } from "./hook-managers";
import { makefile } from "./makefile";
import { lintStaged, manifests } from "./manifests";
import { shellScripts } from "./scripts";
import { tox } from "./tox";
import { travis } from "./travis";

const SOURCES: readonly TaskSource[] = [
  manifests,
  lintStaged,
  makefile,
  tox,
  shellScripts,
  preCommit,
  lefthook,
  github,
  gitlab,
  travis,
];

export function sourceOf(path: string): TaskSource | undefined {
  return SOURCES.find((source) => source.path.test(path));
}
