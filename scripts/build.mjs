// Installs, then builds every package.
import { install, pnpm } from "./workspace.mjs";

install();
pnpm("exec", "turbo", "run", "declarations", "build", "--output-logs=errors-only");
