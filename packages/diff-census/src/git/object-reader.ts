import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Socket } from "node:net";
import { MAX_FILE_BYTES, ProofmarkError } from "@proofmark/core";
import { START_BYTES } from "../census/delta";
import type { GitObject } from "./backend";
import { cannotStart, type Git, gitFailed, startGit } from "./process";

interface Request {
  name: string;
  resolve(object: GitObject | undefined): void;
  reject(error: Error): void;
}

const HEADER = /^([0-9a-f]{40,64}) (blob|tree|commit|tag) (\d+)$/;
const NEWLINE = 0x0a;

/** Reads objects through one long-lived `git cat-file --batch`, which answers in the order that it was asked. */
export class ObjectReader {
  #git: Git;
  #child: ChildProcessWithoutNullStreams | undefined;
  #waiting: Request[] = [];
  #body: { object: GitObject; filled: number } | undefined;
  #header = "";
  #closed = false;

  constructor(git: Git) {
    this.#git = git;
  }

  read(name: string): Promise<GitObject | undefined> {
    if (this.#closed) return Promise.reject(closedError());
    if (name === "" || /\p{Cc}/u.test(name)) return Promise.resolve(undefined);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ name, resolve, reject });
      this.#ask([name]);
    });
  }

  /** Starts afresh, and asks again for whatever is still unanswered. */
  restart(git: Git = this.#git): void {
    this.#git = git;
    this.#stop();
    if (this.#waiting.length > 0) this.#ask(this.#waiting.map(({ name }) => name));
  }

  async close(): Promise<void> {
    const child = this.#child;
    this.#closed = true;
    child?.ref();
    this.#fail(closedError());
    if (child?.exitCode === null && child.signalCode === null) await new Promise((done) => child.once("exit", done));
  }

  #ask(names: readonly string[]): void {
    this.#child ??= this.#start();
    this.#hold("ref");
    this.#child.stdin.write(`${names.join("\n")}\n`);
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = startGit(this.#git, ["cat-file", "--batch"]);
    let stderr = "";
    child.stderr.on("data", (text) => {
      stderr = `${stderr}${text}`.slice(-1000);
    });
    child.stdout.on("data", (chunk: Buffer) => {
      let rest = chunk;
      while (rest.length > 0 && this.#child === child) rest = rest.subarray(this.#consume(rest));
    });
    child.on("error", (error) => this.#child === child && this.#fail(cannotStart(error)));
    child.on("close", (code) => {
      if (this.#child !== child) return;
      if (code !== 128) return this.#fail(gitFailed("cat-file", stderr));
      // Git gives up on some names, such as `@{upstream}` with no upstream, or an object that is still on the remote.
      this.#answer(undefined);
      this.restart();
    });
    return child;
  }

  /** Returns how many bytes it took. */
  #consume(chunk: Buffer): number {
    if (!this.#body) return this.#consumeHeader(chunk);
    const { object, filled } = this.#body;
    const copied = chunk.copy(object.bytes, filled);
    this.#body.filled += copied;
    if (this.#body.filled < object.bytes.length) return copied;
    this.#body = undefined;
    this.#answer({ ...object, bytes: object.bytes.subarray(0, -1) });
    // Starting git again is cheaper than waiting for the rest of a huge blob.
    if (object.bytes.length <= object.size) this.restart();
    return copied;
  }

  #consumeHeader(chunk: Buffer): number {
    const end = chunk.indexOf(NEWLINE);
    this.#header += chunk.toString("latin1", 0, end < 0 ? chunk.length : end);
    if (end < 0) return chunk.length;
    const [, id, type, digits] = HEADER.exec(this.#header) ?? [];
    this.#header = "";
    if (id && type) {
      const size = Number(digits);
      const wanted = type === "blob" && size > MAX_FILE_BYTES ? START_BYTES : size;
      // One byte more, for the newline that follows the content.
      this.#body = { object: { id, type, size, bytes: Buffer.allocUnsafe(wanted + 1) }, filled: 0 };
    } else {
      this.#answer(undefined);
    }
    return end + 1;
  }

  #answer(object: GitObject | undefined): void {
    this.#waiting.shift()?.resolve(object);
    if (this.#waiting.length === 0) this.#hold("unref");
  }

  /** An idle reader must not keep the program alive. */
  #hold(how: "ref" | "unref"): void {
    const child = this.#child;
    if (child) for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Socket)[how]();
  }

  #fail(error: Error): void {
    this.#stop();
    for (const request of this.#waiting.splice(0)) request.reject(error);
  }

  #stop(): void {
    this.#child?.stdin.destroy();
    this.#child?.stdout.destroy();
    this.#child?.kill();
    this.#child = undefined;
    this.#body = undefined;
    this.#header = "";
  }
}

function closedError(): ProofmarkError {
  return new ProofmarkError("REPOSITORY_CLOSED", "The repository was read after it was closed.", {
    help: "Call `close` only when every read has finished.",
  });
}
