// Installs, then builds every package.
import { install, pnpm } from "./workspace.mjs";

install();
pnpm("exec", "turbo", "run", "build", "--output-logs=errors-only");
