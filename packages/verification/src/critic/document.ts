import fs from "node:fs";
import path from "node:path";
import { decodeText, MAX_FILE_BYTES, ProofmarkError, writeFileAtomic } from "@proofmark/core";

/** A text file of the repository, which can be written back as it was saved. */
export interface Document {
  text: string;
  bytes: Buffer;
  /** Refuses when somebody else has edited the file since it was read. */
  save(text: string): Promise<void>;
}

export function openDocument(root: string, relative: string): Document {
  const file = path.join(root, relative);
  const refuse = (cause: string, help: string) =>
    new ProofmarkError("ARTIFACT_UNREADABLE", `Cannot use ${relative}: ${cause}.`, { help });
  if (!fs.existsSync(file)) throw refuse("there is no such file", "Name a document in the repository.");
  const real = path.relative(fs.realpathSync(root), fs.realpathSync(file));
  const stats = fs.statSync(file);
  if (real.split(path.sep)[0] === ".." || path.isAbsolute(real) || fs.lstatSync(file).isSymbolicLink())
    throw refuse("it is a link, or lies outside the repository", "Name a file of the repository by its own path.");
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES)
    throw refuse("it is a folder, or larger than 4 MiB", "Name one text file.");
  const bytes = fs.readFileSync(file);
  const text = decodeText(bytes);
  if (text === undefined) throw refuse("it is not text", "Name a text file, such as a Markdown one.");
  const save = async (revised: string): Promise<void> => {
    if (fs.readFileSync(file).equals(bytes)) return writeFileAtomic(file, encodeLike(bytes, text, revised));
    throw new ProofmarkError("ARTIFACT_MOVED", `${relative} was edited meanwhile, so nothing was written to it.`, {
      help: "Run the command again, and leave the file alone until it ends.",
    });
  };
  return { text, bytes, save };
}

type Encode = (text: string) => Buffer;

const ENCODINGS: readonly Encode[] = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(text, "utf16le"),
  (text) => Buffer.from(text, "utf16le").swap16(),
  (text) => Buffer.from(text, /^[\0-\xff]*$/.test(text) ? "latin1" : "utf8"),
];

/** In the first spelling that gives the old text its old bytes; else, as with mixed line ends, in UTF-8. */
function encodeLike(bytes: Buffer, old: string, text: string): Buffer {
  const spellings = ENCODINGS.flatMap((encode) =>
    ["", "\ufeff"].flatMap((mark) =>
      ["\n", "\r\n"].map((end) => (one: string) => encode(mark + one.replaceAll("\n", end))),
    ),
  );
  return spellings.find((spell) => spell(old).equals(bytes))?.(text) ?? Buffer.from(text);
}
