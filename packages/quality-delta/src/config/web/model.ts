import { posix } from "node:path";
import { pathOf } from "@proofmark/diff-census";
import { memoize, perObject } from "../../memo";
import { isRecord, readDocument, valueAt } from "../formats/document";
import type { ConfigContext, ConfigText } from "../reader";
import { quietly } from "../settings/files";
import type { Source } from "../settings/tool";
import { filesUnder } from "./files";

const MAX_NEIGHBOURS = 200;

/** Settings as written, beside what they were worked out to mean. In a list, so that a parent's is not merged into it. */
export function withModel<Model>(written: unknown, model: Model): Record<string, unknown> {
  return { ...(isRecord(written) ? written : {}), "(model)": [model] };
}

/** Undefined for a side that has no settings. */
export function modelOf<Model>(settings: unknown): Model | undefined {
  return valueAt(settings, ["(model)", 0]) as Model | undefined;
}

/** A file that is read only to understand another. Its own faults are reported when it changes. */
export async function settingsIn(
  file: ConfigText | undefined,
  sources: readonly Source[],
  context: ConfigContext,
): Promise<unknown> {
  const source = file && sources.find(({ name }) => name.test(posix.basename(file.path)));
  if (!file || !source) return undefined;
  const quiet = quietly(context);
  const written = valueAt((await readDocument(file, source.format, quiet))?.value, source.at ?? []);
  return written !== undefined && source.normalize ? source.normalize(written, file, quiet) : written;
}

export interface Neighbour<Model> {
  model: Model;
  /** What it was in the base; the same as `model` when it did not change. */
  old: Model | undefined;
}

/** The other configurations that may have taken something over: those in or below the folder, and changed ones. */
export async function neighboursOf<Model>(
  own: string,
  directory: string,
  sources: readonly Source[],
  context: ConfigContext,
): Promise<Neighbour<Model>[]> {
  const { changed, isSource, settings } = surveyOf(context)(sources);
  const paths = new Set([...changed, ...(await filesUnder(directory, context)).filter(isSource)]);
  paths.delete(own);
  const neighbours: Neighbour<Model>[] = [];
  for (const path of [...paths].slice(0, MAX_NEIGHBOURS)) {
    const model = modelOf<Model>(await settings.head(path));
    if (model) neighbours.push({ model, old: changed.has(path) ? modelOf<Model>(await settings.base(path)) : model });
  }
  return neighbours;
}

/** In a monorepo, each changed configuration has all the others for neighbours. They are read once. */
const surveyOf = perObject((context: ConfigContext) =>
  memoize((sources: readonly Source[]) => {
    const isSource = (path: string): boolean => sources.some(({ name }) => name.test(posix.basename(path)));
    const reader = (side: ConfigText["side"]) =>
      memoize(async (path: string) => settingsIn(await context.read(path, side), sources, context));
    const changed = new Set(context.change.files.map(pathOf).filter(isSource));
    return { changed, isSource, settings: { base: reader("base"), head: reader("head") } };
  }),
);
