/** Remembers loads, and forgets the least recently used once their weights pass `capacity`. */
export function keepRecent<T>(
  load: (key: string) => Promise<T>,
  weigh: (value: T) => number,
  capacity: number,
): (key: string) => Promise<T> {
  const entries = new Map<string, { value: Promise<T>; weight: number }>();
  let total = 0;

  function settle(key: string, value: T): void {
    const entry = entries.get(key);
    if (!entry || entry.weight > 0) return;
    entry.weight = weigh(value) + 1;
    total += entry.weight;
    for (const [oldest, { weight }] of entries) {
      if (total <= capacity) break;
      entries.delete(oldest);
      total -= weight;
    }
  }

  return (key) => {
    const known = entries.get(key);
    const entry = known ?? { value: load(key), weight: 0 };
    entries.delete(key);
    entries.set(key, entry);
    if (!known) {
      entry.value.then(
        (value) => settle(key, value),
        () => entries.delete(key),
      );
    }
    return entry.value;
  };
}
