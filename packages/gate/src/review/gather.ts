import path from "node:path";
import { type Criteria, serializeManifest, type Triage } from "@proofmark/conformance";
import { isBehindLink, ProofmarkError, sha256 } from "@proofmark/core";
import { isCi } from "../ci/environment";
import { describeChange, type ManifestOptions } from "../manifest/build";
import type { Subject } from "./binding";
import { COMMITTED_REVIEWS, Documents, LOCAL_REVIEWS, type ManifestFile } from "./documents";
import { criteriaOf, type HeldReview, holdReview } from "./hold";
import { noReview } from "./validate";

export interface ReviewInputs {
  /** Files, or folders of them: reviews, and perhaps their manifest and their triage. */
  reviews?: readonly string[] | undefined;
  /** Their manifest, where it is neither beside them nor in a usual place. */
  manifest?: string | undefined;
}

export interface Gathered {
  held: HeldReview[];
  triages: Triage[];
  /** The change brings a review that is of another tree. */
  isOutdated?: boolean;
  /** On disk; they are no part of the change. */
  files: string[];
}

type Options = ReviewInputs & Pick<ManifestOptions, "asOf" | "env" | "signal" | "static">;

/** The reviews that were named; else, where one is required, those that are kept for this very tree. */
export async function gatherReviews(subject: Subject, options: Options, isRequired: boolean): Promise<Gathered> {
  const isNamed = Boolean(options.reviews?.length);
  const documents = await Documents.read(options.reviews ?? []);
  if (isNamed && documents.reviews.length === 0) throw noReview();
  if (!isNamed && isRequired) await addKept(documents, subject, options);
  if (options.manifest !== undefined) await documents.addManifest(options.manifest);

  const known = new Map<string, Criteria | undefined>();
  const held: HeldReview[] = [];
  for (const given of documents.reviews) {
    const digest = "review" in given ? given.review.manifestSha256 : undefined;
    if (digest !== undefined && !known.has(digest)) {
      const found =
        (await documents.manifestFor(digest, subject.root)) ??
        (isNamed ? await rebuilt(digest, subject, options) : undefined);
      known.set(digest, found && (await criteriaOf(found, subject, documents.files)));
    }
    held.push(await holdReview(given, known.get(digest ?? "")));
  }
  const isCurrent = ({ problems }: HeldReview) =>
    !problems.some(({ code }) => code === "other-manifest" || code === "tree-moved");
  const triages = documents.triages.filter(
    ({ manifestSha256: digest }) => known.get(digest) && !known.get(digest)?.moved,
  );
  const changed = new Set(subject.comparison.change.files.map(({ newPath }) => newPath));
  const isOutdated = held.some((review) => !isCurrent(review) && changed.has(review.file));
  return { held: isNamed ? held : held.filter(isCurrent), triages, files: documents.files, isOutdated };
}

async function addKept(documents: Documents, { comparison, root }: Subject, { env }: Options): Promise<void> {
  const head = comparison.change.trees?.head;
  const changed = new Set(comparison.change.files.map(({ newPath }) => newPath));
  if (head) await documents.addTreeFolder(head, COMMITTED_REVIEWS, changed);
  if (root !== undefined && !isCi(env) && !isBehindLink(root, path.join(root, LOCAL_REVIEWS)))
    await documents.addFolder(path.join(root, LOCAL_REVIEWS));
}

/** The same change gives the same manifest, so one that was not kept can be made again. */
async function rebuilt(
  digest: string,
  subject: Subject,
  options: Options,
): Promise<Omit<ManifestFile, "file"> | undefined> {
  for (const isStatic of new Set([true, Boolean(options.static)])) {
    const manifest = await describeChange(subject, { ...options, static: isStatic }).catch((error) => {
      if (!(error instanceof ProofmarkError)) throw error;
    });
    if (manifest && sha256(serializeManifest(manifest)) === digest) return { manifest, sha256: digest };
  }
  return undefined;
}
