import { checksumOf, type Environment, isRecord, maskSecrets, messageOf, printable } from "@proofmark/core";
import { repairState, sessionKey, stateDirectory } from "@proofmark/gate";
import {
  HOST_IDS,
  type HostEvent,
  type HostId,
  type Output,
  type Reply,
  readEvent,
  senderOf,
  TIMEOUTS,
  writeReply,
} from "@proofmark/hosts";
import { noteWrite } from "./activity";
import { beforeTool } from "./before-tool";
import { isOurReason } from "./decide/messages";
import type { SessionEvent } from "./decide/state";
import { canWrite } from "./guard/quick";
import { knows, noteVisit, placesOf, visited } from "./places";
import { noteConsent } from "./rules/consent";
import { guardOf, isWorthHearing } from "./rules/stored";

export interface HookCall {
  /** The host's name, and for a payload that names no event, the event's. */
  args: readonly string[];
  /** What the host wrote to stdin. */
  input: string;
  env: Environment;
  cwd: string;
  /** The hook's own file, which tells one installation from another. */
  file: string;
  /** When the hook's process started, in milliseconds since 1970. */
  firedAt: number;
}

/** Of the host's own timeout. The rest is for starting, and for a slow last step. */
const DEADLINE_SHARE = 0.6;
const SILENCE: Output = { stdout: "" };

/** One host event in, one reply out. It never throws, and never takes past its deadline: then the work is UNVERIFIED. */
export async function runHook(call: HookCall): Promise<Output> {
  const [named, eventName] = call.args as [HostId, string | undefined];
  // A host that Proofmark itself started, as a reviewer, is not gated.
  if (call.env.PROOFMARK_NESTED) return SILENCE;
  if (!HOST_IDS.includes(named))
    return {
      stdout: "",
      stderr: `Usage: proofmark-hook ${HOST_IDS.join("|")} [EVENT], with the host's payload on stdin.\n`,
    };
  let about: Pick<HostEvent, "host" | "kind"> = { host: named, kind: "stop" };
  let timer: NodeJS.Timeout | undefined;
  try {
    const payload = parsePayload(call.input);
    if (payload.hook_event_name === "ProofmarkDoctor")
      return { stdout: `${JSON.stringify({ proofmarkHook: call.file })}\n` };
    const event = readEvent(senderOf(named, payload, call.env), payload, eventName);
    if (!event) return SILENCE;
    about = event;
    const allowed = Number(call.env.PROOFMARK_HOOK_DEADLINE_MS) || TIMEOUTS[event.kind] * 1000 * DEADLINE_SHARE;
    const deadline = Math.round(call.firedAt + allowed);
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`it took more than ${allowed / 1000} s`)), deadline - Date.now());
    });
    return writeReply(event, await Promise.race([answer(event, call, deadline), late]));
  } catch (error) {
    const help =
      (error as { help?: string })?.help ?? "Run `proofmark check` yourself, and `proofmark doctor` if this recurs.";
    const cause = printable(maskSecrets(`${messageOf(error).replace(/\.$/, "")}. ${help}`));
    return writeReply(about, { decision: "allow", notice: `Proofmark: UNVERIFIED. The hook failed: ${cause}` });
  } finally {
    clearTimeout(timer);
  }
}

function parsePayload(input: string): Record<string, unknown> {
  try {
    const payload = JSON.parse(input.replace(/^\ufeff+/, ""));
    if (isRecord(payload)) return payload;
  } catch {
    // The parser's message would quote the payload, which may hold a secret.
  }
  throw new Error("what the host sent is not a JSON object");
}

async function answer(event: HostEvent, call: HookCall, deadline: number): Promise<Reply> {
  const { host, kind } = event;
  const { env, file, firedAt } = call;
  const cwd = event.cwd || call.cwd;
  const session = sessionKey(host, event.sessionId || "unknown");
  const places = placesOf(cwd, session, env);
  const { here, home } = places;
  // A tool call can afford a look at the folder itself, and no more.
  for (const checkout of [here, home])
    if (checkout) repairState(stateDirectory(checkout.gitDirectory), kind === "tool" ? 0 : 1);
  const lifecycle = async (checkouts: ReturnType<typeof visited>, what: SessionEvent): Promise<Reply> =>
    checkouts.length === 0
      ? { decision: "allow" }
      : (await import("./lifecycle")).answerIn(checkouts, what, { host, env, deadline, file, here });

  if (kind === "tool") {
    const verdict = await beforeTool(event.call, { checkout: home ?? here, host, session, cwd, env, file });
    if (verdict.decision === "block" || !canWrite(event.call)) return verdict;
    if (here && home && !knows(here, session)) {
      // The agent has entered another worktree, where its turn starts now.
      await lifecycle([here], { session, kind: "prompt", prompt: "" });
      noteVisit(home, here, session);
    }
    try {
      for (const checkout of [here, home]) if (checkout) noteWrite(stateDirectory(checkout.gitDirectory), session);
    } catch (error) {
      // A full disk must not turn a question for the user into a yes.
      if (verdict.decision !== "ask") throw error;
    }
    return verdict;
  }
  const checkouts = visited(places, session);
  if (kind === "end")
    return lifecycle(
      checkouts.filter((checkout) => knows(checkout, session)),
      { session, kind },
    );
  if (kind === "start") return lifecycle(checkouts, { session, kind, source: event.source });
  const checkout = home ?? here;
  if (kind === "prompt") {
    const reply = await lifecycle(checkouts, { session, kind, prompt: event.prompt });
    if (checkout && !isOurReason(event.prompt)) {
      noteConsent(checkout, session, event.prompt);
      await guardOf(checkout, call, true);
    }
    return reply;
  }
  const message =
    checkout && event.message && (await isWorthHearing(event.message, checkout, call)) ? event.message : undefined;
  const source = `${file} ${call.args[0]} ${env.PROOFMARK_LAUNCHER ?? ""}`;
  return lifecycle(checkouts, {
    session,
    kind,
    paused: event.paused,
    background: event.background,
    message,
    // Enough to tell one stop from another, and it keeps the agent's words out of our state.
    payload: checksumOf(event.message ?? ""),
    source,
    firedAt,
  });
}
