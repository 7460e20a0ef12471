/** One way in which a file keeps the tests around it from running, or from failing. */
export interface Lapse {
  /** The function that does it. With `effect`, it tells an old lapse from a new one. */
  owner: string;
  line: number;
  /** Follows the owner's name: "skips every test". */
  effect: string;
  /** It holds on every run. */
  always: boolean;
  /** For a lapse that picks some tests: whether this file holds one. */
  reaches?: (text: string, path: string) => boolean;
}
