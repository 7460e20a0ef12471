import type { FileEntry, FileSource } from "./file-source";
import { compareText } from "./order";

export type MemoryFiles = Readonly<Record<string, string | Uint8Array | { symlink: string }>>;

export function memorySource(files: MemoryFiles): FileSource {
  const contents = new Map(Object.entries(files));
  return {
    async list(directory) {
      const prefix = directory === "" ? "" : `${directory}/`;
      const entries = new Map<string, FileEntry>();
      for (const [path, content] of contents) {
        if (!path.startsWith(prefix)) continue;
        const [name = "", ...deeper] = path.slice(prefix.length).split("/");
        const leaf = isLink(content) ? "symlink" : "file";
        entries.set(name, { name, kind: deeper.length > 0 ? "directory" : leaf });
      }
      if (entries.size === 0 && directory !== "") return undefined;
      return [...entries.values()].sort((a, b) => compareText(a.name, b.name));
    },
    async read(path) {
      const content = contents.get(path);
      if (content === undefined || content instanceof Uint8Array) return content;
      return Buffer.from(isLink(content) ? content.symlink : content);
    },
  };
}

function isLink(content: MemoryFiles[string]): content is { symlink: string } {
  return typeof content === "object" && "symlink" in content;
}
