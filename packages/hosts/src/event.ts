export const HOST_IDS = ["claude", "codex", "gemini", "cursor", "copilot"] as const;
export type HostId = (typeof HOST_IDS)[number];

/** An edit to one file, as far as the tool's input tells. */
export interface FileEdit {
  path: string;
  /** The whole new text; null when the file is deleted. */
  content?: string | null;
  replacements?: { from: string; to: string }[];
}

export type ToolCall =
  | { type: "shell"; command: string; directory?: string | undefined }
  | { type: "edit"; edits: FileEdit[] }
  /** `paths` are the files and folders whose text it would show. */
  | { type: "read"; paths?: string[] }
  /** A tool that is not known, and so may write. */
  | { type: "other" };

export type Moment =
  | { kind: "start"; source: string }
  | { kind: "prompt"; prompt: string }
  | { kind: "tool"; call: ToolCall }
  /** `paused`: `background` work is pending, a subagent stopped, or the user broke the turn off. */
  | { kind: "stop"; paused: boolean; background?: boolean; message: string | undefined }
  | { kind: "end" };

/** One hook call, in the same shape for every host. */
export type HostEvent = Moment & { host: HostId; sessionId: string; cwd: string | undefined };

export type Reply =
  /** `notice` is for the user, and `context` for the model. */
  | { decision: "allow"; notice?: string | undefined; context?: string | undefined }
  /** At a stop, sends the agent back; before a tool, refuses it. */
  | { decision: "block"; reason: string; notice?: string | undefined }
  /** Before a tool, where the host can put a question to the user. */
  | { decision: "ask"; reason: string; notice?: undefined };

export interface Output {
  stdout: string;
  /** A notice, for a host that has no way to show one. */
  stderr?: string | undefined;
}

export type Payload = Readonly<Record<string, unknown>>;

/** How one host talks. */
export interface Protocol {
  /** The host's name for each moment, in any letter case. */
  events: Readonly<Record<Moment["kind"], readonly string[]>>;
  read(kind: Moment["kind"], payload: Payload): Omit<HostEvent, "host" | keyof Moment> & Moment;
  /** Undefined when there is nothing to say. Keys that the host does not know are never added: Codex would drop all. */
  reply(kind: Moment["kind"], reply: Reply): object | undefined;
  showsNotices: boolean;
}
