export interface Diagnosis {
  /** A host's id, `policy`, `checks`, `ci`, `git` or `owners`. */
  subject: string;
  topic: string;
  /** A `problem` keeps the gate from working; a `warning` leaves it weaker, or unproved. */
  status: "ok" | "warning" | "problem";
  message: string;
  /** Given for all but `ok`. */
  fix?: string;
}

export type Verdict = Omit<Diagnosis, "subject" | "topic">;

export const ok = (message: string): Verdict => ({ status: "ok", message });
export const warning = (message: string, fix: string): Verdict => ({ status: "warning", message, fix });
export const problem = (message: string, fix: string): Verdict => ({ status: "problem", message, fix });
