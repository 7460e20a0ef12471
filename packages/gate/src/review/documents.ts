import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import {
  type CriteriaManifest,
  manifestSchema,
  parseReview,
  type Review,
  type Triage,
  triageSchema,
} from "@proofmark/conformance";
import { CACHE_DIRECTORY, decodeText, type FileSource, listDirectory, ProofmarkError } from "@proofmark/core";
import { readInputFile } from "../input-file";

export const MANIFEST_NAME = "criteria-manifest.json";
export const MANIFEST_PLACES = [MANIFEST_NAME, `.pipeline/${MANIFEST_NAME}`];
export const COMMITTED_REVIEWS = ".proofmark/reviews";
export const LOCAL_REVIEWS = `${CACHE_DIRECTORY}/reviews`;
const MAX_FILES_IN_FOLDER = 200;

export interface ManifestFile {
  file: string;
  manifest: CriteriaManifest;
  sha256: string;
}

export type ReviewFile = { file: string } & ({ review: Review } | { fault: string });

/** The files of a review, told apart by what they hold. */
export class Documents {
  readonly manifests: ManifestFile[] = [];
  readonly reviews: ReviewFile[] = [];
  readonly triages: Triage[] = [];
  /** Every file on disk that was taken for one of these. */
  readonly files: string[] = [];

  /** A folder stands for the JSON files in it. A file that is named, and is none of ours, is a faulty review. */
  static async read(names: readonly string[]): Promise<Documents> {
    const documents = new Documents();
    for (const name of new Set(names)) {
      if (fs.statSync(name, { throwIfNoEntry: false })?.isDirectory()) await documents.addFolder(name);
      else documents.add(name, await readReviewFile(name), true);
    }
    return documents;
  }

  async addFolder(folder: string): Promise<void> {
    for (const file of jsonFilesIn(folder)) this.add(file, await readReviewFile(file), false);
  }

  async addTreeFolder(source: FileSource, folder: string): Promise<void> {
    const entries = ((await source.list(folder)) ?? []).filter(
      ({ name, kind }) => kind === "file" && name.endsWith(".json"),
    );
    for (const { name } of entries.slice(0, MAX_FILES_IN_FOLDER)) {
      const bytes = await source.read(`${folder}/${name}`).catch(() => undefined);
      if (bytes) this.add(`${folder}/${name}`, bytes, false);
    }
  }

  /** The manifest with this digest: one that was read, one beside a review, or one in a usual place. */
  async manifestFor(digest: string, root: string | undefined): Promise<ManifestFile | undefined> {
    const known = this.manifests.find(({ sha256 }) => sha256 === digest);
    if (known) return known;
    const folders = this.files.map((file) => path.dirname(file));
    if (root !== undefined)
      folders.push(root, ...[".pipeline", COMMITTED_REVIEWS, LOCAL_REVIEWS].map((name) => path.join(root, name)));
    for (const file of [...new Set([...folders, "."])].flatMap(jsonFilesIn)) {
      const bytes = await readReviewFile(file).catch(() => undefined);
      if (bytes && digestsOf(bytes).includes(digest)) this.add(file, bytes, false);
      const found = this.manifests.find(({ sha256 }) => sha256 === digest);
      if (found) return found;
    }
    return undefined;
  }

  async addManifest(file: string): Promise<ManifestFile> {
    const help = "Give --manifest the file that `proofmark manifest` wrote.";
    const before = this.manifests.length;
    const bytes = await readInputFile(file, { code: "MANIFEST_UNREADABLE", what: "the manifest", help });
    if (manifestSchema.safeParse(jsonOf(bytes)).success) this.add(file, bytes, false);
    const added = this.manifests[before];
    if (added) return added;
    throw new ProofmarkError(
      "MANIFEST_UNREADABLE",
      `${file} is not a criteria manifest, or a later version wrote it.`,
      { help },
    );
  }

  private add(file: string, bytes: Uint8Array, isNamed: boolean): void {
    const json = jsonOf(bytes);
    const [manifest, triage] = [manifestSchema.safeParse(json).data, triageSchema.safeParse(json).data];
    const text = decodeText(bytes) ?? "";
    if (manifest) this.manifests.push(...digestsOf(bytes).map((sha256) => ({ file, manifest, sha256 })));
    else if (triage) this.triages.push(triage);
    else if (isNamed || text.includes('"verdicts"')) this.reviews.push({ file, ...parseReview(text) });
    else return;
    this.files.push(file);
  }
}

/** Of the bytes; and of the text as we wrote it, where a checkout or an editor has changed its line ends or encoding. */
function digestsOf(bytes: Uint8Array): string[] {
  return [...new Set([bytes, decodeText(bytes) ?? ""].map((data) => createHash("sha256").update(data).digest("hex")))];
}

function jsonOf(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes) ?? "");
  } catch {
    return undefined;
  }
}

function jsonFilesIn(folder: string): string[] {
  const names = listDirectory(folder).filter((name) => name.toLowerCase().endsWith(".json"));
  const files = names.sort().map((name) => path.join(folder, name));
  return files.filter((file) => fs.lstatSync(file, { throwIfNoEntry: false })?.isFile()).slice(0, MAX_FILES_IN_FOLDER);
}

function readReviewFile(file: string): Promise<Buffer> {
  const help = "Name the JSON file that holds a reviewer's answer, or a folder of them.";
  return readInputFile(file, { code: "REVIEW_UNREADABLE", what: "the review", help });
}
