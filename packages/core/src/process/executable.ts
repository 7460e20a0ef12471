import fs from "node:fs";
import path from "node:path";

export type Environment = Readonly<Record<string, string | undefined>>;

/** The file that starting `name` would run. A name with a slash counts from `cwd`; any other is looked for on the PATH. */
export function findExecutable(name: string, cwd: string, env: Environment): string | undefined {
  const isWindows = process.platform === "win32";
  const hasFolder = name.includes("/") || (isWindows && name.includes("\\"));
  const folders = hasFolder ? ["."] : (env.PATH ?? env.Path ?? "").split(path.delimiter).filter(Boolean);
  const endings = isWindows ? [...(env.PATHEXT ?? ".COM;.EXE;.BAT;.CMD").split(";"), ""] : [""];
  return folders.flatMap((folder) => endings.map((end) => path.resolve(cwd, folder, name + end))).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
