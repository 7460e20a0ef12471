import fc from "fast-check";
import { cleanEnv } from "./sandbox";

// Libraries under test start git themselves, so the process's own environment is replaced too.
for (const name of Object.keys(process.env)) {
  if (!name.startsWith("VITEST") && name !== "NODE_ENV") delete process.env[name];
}
Object.assign(process.env, cleanEnv);

fc.configureGlobal({ seed: 20_261_225 });
