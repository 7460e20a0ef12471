export interface PolicyEdit {
  path: string;
  line: number;
  /** Set when `line` is in a file as it was before the change. */
  side?: "base";
  subject: string;
  /** The resulting value. */
  value: unknown;
  description: string;
  /** False when the edit can only make the gate stricter. */
  loosens: boolean;
}
