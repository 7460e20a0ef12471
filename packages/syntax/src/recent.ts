/** Keeps the most recently used results, up to a total weight. */
export class Recent<T> {
  private readonly entries = new Map<string, { value: T; weight: number }>();
  private total = 0;

  constructor(private readonly capacity: number) {}

  get(key: string, weight: number, compute: () => T): T {
    const known = this.entries.get(key);
    const entry = known ?? { value: compute(), weight };
    if (!known) this.total += weight;
    this.entries.delete(key);
    this.entries.set(key, entry);
    for (const [oldest, { weight: freed }] of this.entries) {
      if (this.total <= this.capacity || oldest === key) break;
      this.entries.delete(oldest);
      this.total -= freed;
    }
    return entry.value;
  }
}
