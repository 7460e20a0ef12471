export interface ReviewerRequest {
  prompt: string;
  /** A JSON Schema for the answer, for a reviewer that can be held to one. The caller validates the answer anyway. */
  schema?: object | undefined;
  /** The folder that a reviewer with tools works in. */
  cwd: string;
  /** Whether it may edit files in `cwd`, which must then be a scratch copy. Default: it only reads. */
  mayEdit?: boolean | undefined;
  /**
   * Whether it may search the web and read pages. With "pages" it gets no search, and so nothing from a host whose
   * only web tool is one. Default: no web.
   */
  mayFetch?: boolean | "pages" | undefined;
  timeoutMs: number;
  /** On abort the reviewer's work ends, and the call rejects. */
  signal?: AbortSignal | undefined;
}

export interface TokenUse {
  input: number;
  output: number;
}

export type ReviewerFault = "timeout" | "rate-limit" | "refusal" | "truncated" | "no-key" | "unavailable" | "error";

export type ReviewerAnswer = (
  | { status: "answered"; text: string }
  /** `detail` is a phrase for the user, with secrets masked. */
  | { status: "failed"; fault: ReviewerFault; detail: string }
) & {
  tokens?: TokenUse | undefined;
  /** The tools that it called, as its host reports them. Undefined where nothing reports them. */
  tools?: string[] | undefined;
};

/** A model, an agent or a program that answers a prompt. Short of an abort, `ask` never rejects. */
export interface Reviewer {
  id: string;
  ask(request: ReviewerRequest): Promise<ReviewerAnswer>;
}
