/** Enough to keep a pipe busy, and few enough that their files fit in memory. */
const BATCH_SIZE = 64;

export async function mapInBatches<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let at = 0; at < items.length; at += BATCH_SIZE) {
    results.push(...(await Promise.all(items.slice(at, at + BATCH_SIZE).map(work))));
  }
  return results;
}
