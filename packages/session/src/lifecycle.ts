import type { Checkout } from "@proofmark/diff-census";
import type { Reply } from "@proofmark/hosts";
import { programFor, shellWord } from "./command";
import type { SessionEvent } from "./decide/state";
import { knows } from "./places";
import { type Call, takeTurn } from "./turn";

export interface Lifecycle extends Omit<Call, "command" | "isNewGround"> {
  /** The hook's own file. */
  file: string;
  /** The worktree that the agent's shell is in. */
  here: Checkout | undefined;
}

/** One event in each worktree that it concerns, as one reply. */
export async function answerIn(
  checkouts: readonly Checkout[],
  event: SessionEvent,
  { file, here, ...call }: Lifecycle,
): Promise<Reply> {
  const said = { notice: [] as string[], context: [] as string[] };
  for (const checkout of checkouts) {
    const command = (words: string): string => {
      const where = checkout.root === here?.root ? "" : ` --repo ${shellWord(checkout.root)}`;
      return `${programFor(file, checkout.root, call.env)} ${words} --session ${event.session}${where}`;
    };
    const isNewGround = checkouts.length > 1 && !knows(checkout, event.session);
    const reply = await takeTurn(checkout, event, { ...call, command, isNewGround });
    // The others are judged at the next stop. What was to be said about one that passed goes with the block.
    if (reply.decision === "block") return { ...reply, notice: said.notice.join("\n") || undefined };
    if (reply.notice) said.notice.push(reply.notice);
    if (reply.decision === "allow" && reply.context) said.context.push(reply.context);
  }
  return {
    decision: "allow",
    notice: said.notice.join("\n") || undefined,
    context: said.context.join("\n") || undefined,
  };
}
