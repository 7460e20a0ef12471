import { posix } from "node:path";

/** `path` as seen from `directory`, from the root of the repository; "" for the root itself. */
export function resolvePath(directory: string, path: string): string {
  return posix.join(directory, path).replace(/\/$/, "").replace(/^\.$/, "");
}

export function isWithin(directory: string, path: string): boolean {
  return directory === "" || path === directory || path.startsWith(`${directory}/`);
}
