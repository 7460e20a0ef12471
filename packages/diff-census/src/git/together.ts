/** As `Promise.all`, but an error is always the first in the list, and leaves no git writing in a store that is being removed. */
export async function together<const T extends readonly unknown[]>(
  work: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
