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
import {
  CACHE_DIRECTORY,
  decodeText,
  type FileSource,
  listDirectory,
  ProofmarkError,
  sha256,
  shorten,
} from "@proofmark/core";
import { readInputFile } from "../input-file";

export const MANIFEST_NAME = "criteria-manifest.json";
export const MANIFEST_PLACES = [MANIFEST_NAME, `.pipeline/${MANIFEST_NAME}`];
export const COMMITTED_REVIEWS = ".proofmark/reviews";
export const LOCAL_REVIEWS = `${CACHE_DIRECTORY}/reviews`;
const MAX_FILES_IN_FOLDER = 200;
const MAX_TRIAGE_LENGTH = 4 * 1024 * 1024;
const MAX_BRACKETS = 1_000_000;
const IS_JSON = /\.json$/i;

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
      if (fs.statSync(name, { throwIfNoEntry: false })?.isDirectory()) await documents.addNamedFolder(name);
      else documents.add(name, await readReviewFile(name), true);
    }
    return documents;
  }

  /** Reviews pile up in the folders that keep them, and only the latest can be of this tree. */
  async addFolder(folder: string): Promise<void> {
    for (const file of latestIn(folder)) this.add(file, await readReviewFile(file), false);
  }

  /** To leave out one of these could be to leave out a violation. */
  private async addNamedFolder(folder: string): Promise<void> {
    if (jsonFilesIn(folder).length <= MAX_FILES_IN_FOLDER) return this.addFolder(folder);
    throw new ProofmarkError("REVIEW_UNREADABLE", `${folder} holds more than ${MAX_FILES_IN_FOLDER} JSON files.`, {
      help: "Name the reviews of this change, or a folder that holds only those.",
    });
  }

  /** The files that the change brings come first. */
  async addTreeFolder(source: FileSource, folder: string, changed: ReadonlySet<string | null>): Promise<void> {
    const isChanged = ({ name }: { name: string }) => Number(changed.has(`${folder}/${name}`));
    const entries = ((await source.list(folder)) ?? [])
      .filter(({ name, kind }) => kind === "file" && IS_JSON.test(name))
      .sort((a, b) => isChanged(b) - isChanged(a));
    for (const { name } of entries.slice(0, MAX_FILES_IN_FOLDER)) {
      const bytes = await source.read(`${folder}/${name}`).catch(() => undefined);
      if (bytes) this.add(`${folder}/${name}`, bytes, false);
    }
  }

  /** The manifest with this digest: one that was read, one beside a review, or one in a usual place. */
  async manifestFor(digest: string, root: string | undefined): Promise<ManifestFile | undefined> {
    const known = this.manifests.find((one) => one.sha256 === digest);
    if (known) return known;
    const folders = this.files.map((file) => path.dirname(file));
    if (root !== undefined)
      folders.push(root, ...[".pipeline", COMMITTED_REVIEWS, LOCAL_REVIEWS].map((name) => path.join(root, name)));
    for (const file of [...new Set([...folders, "."])].flatMap(latestIn)) {
      const bytes = await readReviewFile(file).catch(() => undefined);
      if (bytes && digestsOf(bytes).includes(digest)) this.add(file, bytes, false);
      const found = this.manifests.find((one) => one.sha256 === digest);
      if (found) return found;
    }
    return undefined;
  }

  async addManifest(file: string): Promise<ManifestFile> {
    const help = "Give --manifest the file that `proofmark manifest` wrote.";
    const before = this.manifests.length;
    const bytes = await readInputFile(file, { code: "MANIFEST_UNREADABLE", what: "the manifest", help });
    const json = jsonOf(decodeText(bytes) ?? "");
    const [issue] = manifestSchema.safeParse(json).error?.issues ?? [];
    if (!issue) this.add(file, bytes, false);
    const added = this.manifests[before];
    if (added) return added;
    const key = issue?.path.join(".");
    const cause = key
      ? `\`${shorten(key, 80)}\` is missing or wrong`
      : "it is not a JSON object with a manifest's keys";
    throw new ProofmarkError(
      "MANIFEST_UNREADABLE",
      `${file} is not a criteria manifest, or a later version wrote it: ${cause}.`,
      { help },
    );
  }

  private add(file: string, bytes: Uint8Array, isNamed: boolean): void {
    const text = decodeText(bytes) ?? "";
    const json = jsonOf(text);
    const [manifest, triage] = [manifestSchema.safeParse(json).data, triageSchema.safeParse(json).data];
    if (manifest) this.manifests.push(...digestsOf(bytes).map((digest) => ({ file, manifest, sha256: digest })));
    else if (triage) this.triages.push(triage);
    else if (isNamed || /"verdicts"/i.test(text)) this.reviews.push({ file, ...parseReview(text) });
    else return;
    this.files.push(file);
  }
}

/** Of the bytes; and of the text as we wrote it, where a checkout or an editor has changed its line ends or encoding. */
function digestsOf(bytes: Uint8Array): string[] {
  return [...new Set([bytes, decodeText(bytes) ?? ""].map(sha256))];
}

/** Only a manifest may be large, so nothing else that is gets parsed. */
function jsonOf(text: string): unknown {
  if (text.length > MAX_TRIAGE_LENGTH && !text.includes('"selectedRuleIds"')) return undefined;
  if (text.split(/[[{]/, MAX_BRACKETS + 1).length > MAX_BRACKETS) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function jsonFilesIn(folder: string): string[] {
  const names = listDirectory(folder).filter((name) => IS_JSON.test(name));
  const files = names.sort().map((name) => path.join(folder, name));
  return files.filter((file) => fs.lstatSync(file, { throwIfNoEntry: false })?.isFile());
}

function latestIn(folder: string): string[] {
  const dated = jsonFilesIn(folder).map((file) => ({
    file,
    at: fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0,
  }));
  const latest = dated.sort((a, b) => b.at - a.at).slice(0, MAX_FILES_IN_FOLDER);
  return latest.map(({ file }) => file).sort();
}

function readReviewFile(file: string): Promise<Buffer> {
  const help = "Name the JSON file that holds a reviewer's answer, or a folder of them.";
  return readInputFile(file, { code: "REVIEW_UNREADABLE", what: "the review", help });
}
