import { type Environment, findExecutable } from "@proofmark/core";

/** What to start. Given a bare name, Windows looks in the current folder first, which is the repository. */
export function gitProgram(env: Environment): string {
  if (process.platform !== "win32") return "git";
  return findExecutable("git", ".", { ...env, PATHEXT: ".exe" }) ?? "C:\\Program Files\\Git\\cmd\\git.exe";
}
