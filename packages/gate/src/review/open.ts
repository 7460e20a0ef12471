import fs from "node:fs";
import path from "node:path";
import { type CriteriaManifest, serializeManifest } from "@proofmark/conformance";
import { openCache, ProofmarkError, refuseLinkOut, sha256, writeFileAtomic } from "@proofmark/core";
import { type Comparison, findCheckout, type Repository } from "@proofmark/diff-census";
import { Homes } from "../baseline/homes";
import { describeChange, type ManifestOptions, withSubject } from "../manifest/build";
import { withComparison, withRepository, worktreeOf } from "../open";
import { type Subject, USUAL_PATCH } from "./binding";
import { Documents, MANIFEST_NAME, type ManifestFile } from "./documents";

export interface ReviewOptions extends Omit<ManifestOptions, "out"> {
  /** The manifest's file. It says which change is meant, unless `head`, `staged` or `patch` does. */
  manifest?: string | undefined;
  /** Compare with this session's baseline. Default: as `check` does, with the current session's if it has one. */
  session?: string | undefined;
}

type Work<T> = (manifest: ManifestFile, subject: Subject) => Promise<T>;

/** The given manifest, or else a new one, written into `folder` or the cache. */
export async function withManifest<T>(
  options: ReviewOptions & { folder?: string | undefined },
  work: Work<T>,
): Promise<T> {
  if (options.manifest !== undefined)
    return withChangeOf(await new Documents().addManifest(options.manifest), options, work);
  return withSubject(options, async (subject) => {
    const manifest = await describeChange(subject, options);
    const [file, text] = [path.join(reviewFolder(subject, options.folder), MANIFEST_NAME), serializeManifest(manifest)];
    if (options.folder === undefined && subject.root !== undefined) refuseLinkOut(subject.root, file);
    await writeFileAtomic(file, text);
    return work({ file, manifest, sha256: sha256(text) }, subject);
  });
}

/** The reviews in `files`, with the manifest that is given or else the one that they answer. */
export async function withReviews<T>(
  options: ReviewOptions & { reviews: readonly string[] },
  work: (documents: Documents, manifest: ManifestFile, subject: Subject) => Promise<T>,
): Promise<T> {
  const documents = await Documents.read(options.reviews);
  let manifest = options.manifest === undefined ? undefined : await documents.addManifest(options.manifest);
  for (const given of documents.reviews) {
    if ("review" in given) manifest ??= await documents.manifestFor(given.review.manifestSha256, rootOf(options));
  }
  manifest ??= documents.manifests[0];
  if (manifest) return withChangeOf(manifest, options, (found, subject) => work(documents, found, subject));
  for (const given of documents.reviews) {
    if (!("fault" in given)) continue;
    throw new ProofmarkError("REVIEW_UNREADABLE", `${given.file} is not a review: ${given.fault}.`, {
      help: "Correct it; `proofmark review prompt` prints the form.",
    });
  }
  throw new ProofmarkError("MANIFEST_MISSING", "The manifest that the review answers was not found.", {
    help: "Name it with --manifest FILE.",
  });
}

export function reviewFolder({ root }: Subject, folder: string | undefined): string {
  if (folder !== undefined) return folder;
  if (root !== undefined) return openCache(root, "reviews");
  throw new ProofmarkError("BARE_REPOSITORY", "This is a bare repository, so it has no cache to write a review in.", {
    help: "Name a folder with --out.",
  });
}

function withChangeOf<T>(file: ManifestFile, options: ReviewOptions, work: Work<T>): Promise<T> {
  const { base, head, diffSha256 } = file.manifest;
  const patch = options.patch ?? (diffSha256 ? usualPatch(options, diffSha256) : undefined);
  if (patch || base.tree === null) {
    return withComparison({ ...options, patch }, (comparison, root, repository) =>
      work(file, { comparison, root, repository, patch }),
    );
  }
  const ref = options.head ?? (options.staged || head.source !== "commit" ? undefined : (head.ref ?? "HEAD"));
  const side = options.staged || head.source === "index" ? "index" : "worktree";
  return withRepository(options, async (repository) => {
    const comparison = await compareAgain(repository, file.manifest, ref === undefined ? side : { ref }, options);
    return work(file, { comparison, root: worktreeOf(repository), repository });
  });
}

/** The manifest's own base against the head as it is now. The policy is the target's, or that base's. */
async function compareAgain(
  repository: Repository,
  { base }: CriteriaManifest,
  side: "worktree" | "index" | { ref: string },
  { base: targetRef, env }: ReviewOptions,
): Promise<Comparison> {
  const active = base.session === undefined ? undefined : await new Homes(repository).findTrusted(base.session, env);
  if (active?.baseline) repository.borrow(active.store.objectsOf(active.baseline));
  const { tree, worktree } = await repository.snapshot(side);
  const change = await repository.compareTrees(base.tree ?? "", tree).catch((cause) => {
    const help = "Write a new manifest, and have the change reviewed again.";
    throw new ProofmarkError("MANIFEST_STALE", "The base that the manifest names is not in this repository.", {
      help,
      cause,
    });
  });
  const target = targetRef === undefined ? change.trees?.base : (await repository.snapshot({ ref: targetRef })).source;
  return {
    change,
    base: { source: base.source as Comparison["base"]["source"], tree: base.tree, reason: "the manifest's" },
    head: { source: typeof side === "object" ? "commit" : side, tree },
    target,
    worktree,
  };
}

function usualPatch(options: ReviewOptions, digest: string): Uint8Array | undefined {
  const file = path.join(rootOf(options), USUAL_PATCH);
  const bytes = fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file) : undefined;
  return bytes && sha256(bytes) === digest ? bytes : undefined;
}

function rootOf({ repo = "." }: ReviewOptions): string {
  return findCheckout(path.resolve(repo))?.root ?? repo;
}
