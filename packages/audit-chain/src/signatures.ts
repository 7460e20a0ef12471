import { verify } from "node:crypto";
import type { ChainEvent } from "./event";
import type { PublicKey } from "./keys";

const SIGNATURE = /^[0-9a-f]{128}$/;

/** Checks signatures on Node's other threads, while the next lines are read. It makes no promise for each. */
export class SignatureChecks {
  #first: { at: number; reason: string } | undefined;
  #pending = 0;
  #waiting: { until: number; wake(): void } | undefined;

  constructor(
    private readonly runId: string,
    private readonly keys: ReadonlyMap<number, PublicKey>,
  ) {}

  /** That of the earliest event, of those checked so far. */
  get fault(): string | undefined {
    return this.#first?.reason;
  }

  add({ event_id: at, signer_epoch: epoch = 0, signature, event_hash: hash }: ChainEvent): void {
    if (this.#first) return;
    const found = this.keys.get(epoch);
    if (!found || "fault" in found) this.#fail(at, this.#withoutKey(at, epoch, found?.fault));
    else if (!SIGNATURE.test(signature)) this.#fail(at, mismatch(at, epoch));
    else {
      this.#pending++;
      verify(null, Buffer.from(hash, "latin1"), found.key, Buffer.from(signature, "hex"), (error, isValid) => {
        if (error || !isValid) this.#fail(at, mismatch(at, epoch));
        if (--this.#pending === this.#waiting?.until) this.#waiting.wake();
      });
    }
  }

  /** Waits until no more than `until` checks are under way. */
  async drain(until: number): Promise<void> {
    if (this.#pending <= until) return;
    await new Promise<void>((wake) => {
      this.#waiting = { until, wake };
    });
  }

  #fail(at: number, reason: string): void {
    if (!this.#first || at < this.#first.at) this.#first = { at, reason };
  }

  #withoutKey(at: number, epoch: number, cause: string | undefined): string {
    if ([...this.keys.values()].some((one) => "key" in one))
      return `pub-key-missing-for-epoch-${epoch}-line-${at}: ${cause ?? "the keys folder has none"}`;
    return `public-key-missing: events are signed, and ${cause ?? `the keys folder has no ${this.runId}.epoch-N.pub.pem`}`;
  }
}

function mismatch(at: number, epoch: number): string {
  return `signature-mismatch-line-${at}: Ed25519 verify failed against epoch-${epoch} pub key`;
}
