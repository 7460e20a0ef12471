import type { ConfigReader } from "../reader";
import { codecov } from "./codecov";
import { IGNORE_FILE_READERS } from "./ignore-files";
import { LINTER_READERS } from "./lint";
import { npm } from "./npmrc";
import { RUNNER_READERS } from "./runners";
import { typescript } from "./typescript";

export const WEB_READERS: readonly ConfigReader[] = [
  ...RUNNER_READERS,
  typescript,
  ...LINTER_READERS,
  ...IGNORE_FILE_READERS,
  codecov,
  npm,
];
