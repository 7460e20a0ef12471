import { type Criteria, type ValidatedReview, validateReview, voided } from "@proofmark/conformance";
import { pathWithin } from "../path-within";
import { headReader, howMoved, type Subject } from "./binding";
import type { Documents, ManifestFile, ReviewFile } from "./documents";

export type HeldReview = ValidatedReview & { file: string };

/** Those of the files that lie in the repository, by their names there. */
export function namesWithin(root: string | undefined, files: readonly (string | undefined)[]): string[] {
  return files.flatMap((file) => (file && pathWithin(root, file)) || []);
}

export async function criteriaOf(
  { manifest, sha256 }: Omit<ManifestFile, "file">,
  subject: Subject,
  ownFiles: readonly (string | undefined)[],
): Promise<Criteria> {
  const moved = await howMoved(manifest, subject, namesWithin(subject.root, ownFiles));
  return { manifestSha256: sha256, rules: manifest.rules, read: headReader(subject.comparison.change), moved };
}

/** `criteria` is undefined when the manifest that the review answers cannot be found. */
export async function holdReview(given: ReviewFile, criteria: Criteria | undefined): Promise<HeldReview> {
  const { file } = given;
  if ("fault" in given)
    return { file, ...voided("unnamed", [{ code: "unreadable", message: `it is not a review: ${given.fault}` }]) };
  if (criteria) return { file, ...(await validateReview(given.review, criteria)) };
  const message = "it answers a manifest that is not this change's, and that was not found; --manifest names one";
  return { file, ...voided(given.review.reviewer, [{ code: "other-manifest", message }]) };
}

/** Holds each review to one manifest, under whichever of its digests the review gives. */
export async function holdAll(
  documents: Documents,
  manifest: ManifestFile,
  subject: Subject,
  moreFiles: readonly (string | undefined)[] = [],
): Promise<HeldReview[]> {
  const criteria = await criteriaOf(manifest, subject, [...documents.files, ...moreFiles]);
  const digests = documents.manifests.filter(({ file }) => file === manifest.file).map(({ sha256 }) => sha256);
  return Promise.all(
    documents.reviews.map((given) => {
      const stated = digests.find((digest) => "review" in given && digest === given.review.manifestSha256);
      return holdReview(given, { ...criteria, manifestSha256: stated ?? manifest.sha256 });
    }),
  );
}
