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

/** `npx` puts the repository's own programs first on the PATH, and a relative entry names them too. */
export function withoutProjectPrograms(env: Environment): Environment {
  const isMachines = (folder: string) =>
    path.isAbsolute(folder.replaceAll('"', "")) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder);
  // An empty PATH would mean the current folder.
  const cleaned = (folders = "") => folders.split(path.delimiter).filter(isMachines).join(path.delimiter) || path.sep;
  const names = Object.keys(env).filter((name) => /^path$/i.test(name) && env[name] !== undefined);
  return { ...env, ...Object.fromEntries(names.map((name) => [name, cleaned(env[name])])) };
}
