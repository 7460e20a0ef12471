import { isAbsolute, joinPath, type Place, type Resolution, resolve } from "./resolve";

/**
 * Follows a path that a person typed. An accent matches however it is encoded. Letter case counts, since the same
 * commit must mean the same on every system, but `otherCase` says which file was probably meant.
 */
export async function resolveWritten(
  from: Place,
  written: string,
): Promise<{ target: Resolution; otherCase?: string }> {
  if (isAbsolute(written)) return { target: { kind: "outside" } };
  const target = await resolve(from, written);
  const real = target.kind === "missing" ? await realSpelling(from, written) : undefined;
  if (real === undefined || real === written) return { target };
  if (real.normalize("NFC") === written.normalize("NFC")) return { target: await resolve(from, real) };
  return { target, otherCase: real };
}

async function realSpelling(from: Place, written: string): Promise<string | undefined> {
  const plain = (name: string) => name.normalize("NFC").toLowerCase();
  let path = "";
  for (const name of written.split("/")) {
    const folder = await resolve(from, path);
    if (folder.kind !== "directory") return undefined;
    const entries = (await folder.source.list(folder.path).catch(() => undefined)) ?? [];
    const alike = [".", "..", ...entries.map((entry) => entry.name)].filter((other) => plain(other) === plain(name));
    const real = alike.includes(name) ? name : alike[0];
    if (real === undefined) return undefined;
    path = joinPath(path, real);
  }
  return path;
}
