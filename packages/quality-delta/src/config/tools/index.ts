import type { ConfigReader } from "../reader";
import { detektBaseline, ktlint } from "./build/analyzers";
import { gradle } from "./build/gradle";
import { maven } from "./build/maven";
import { dotnet } from "./build/msbuild";
import { PHP_READERS } from "./build/php";
import { conftest, simplecov } from "./build/scripts";
import { detekt } from "./linters/detekt";
import { golangci } from "./linters/golangci";
import { rubocop } from "./linters/rubocop";
import { cargo, clippy } from "./linters/rust";
import { strykerNet } from "./linters/stryker";
import { swiftlint } from "./linters/swiftlint";
import { coveragePy } from "./python/coverage";
import { flake8 } from "./python/flake8";
import { mypy } from "./python/mypy";
import { pylint } from "./python/pylint";
import { pyright } from "./python/pyright";
import { pytest } from "./python/pytest";
import { ruff } from "./python/ruff";

export const TOOL_READERS: readonly ConfigReader[] = [
  ...[pytest, conftest, coveragePy, mypy, pyright, ruff, flake8, pylint],
  ...[golangci, clippy, cargo, swiftlint, detekt, detektBaseline, rubocop, simplecov],
  ...[maven, gradle, ktlint, dotnet, strykerNet],
  ...PHP_READERS,
];
