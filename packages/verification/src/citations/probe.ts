import { isIP, type LookupFunction } from "node:net";
import { isPrivateAddress } from "./private-address";

export interface ProbeOptions {
  /** Also ask addresses inside this machine or its network. */
  allowPrivate?: boolean | undefined;
  /** A host's addresses. Default: the system's resolver. */
  resolve?: ((host: string) => Promise<string[]>) | undefined;
  /** For one link, with its redirects. Default: ten seconds. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

export type Probed = { status: "alive" } | { status: "dead" | "no-host" | "unknown"; reason: string };

interface Answer {
  code: number;
  location: string | undefined;
}

const MAX_REDIRECTS = 5;
const TIMEOUT_MS = 10_000;
const unknown = (reason: string): Probed => ({ status: "unknown", reason });

/** Asks for a page, and reads only its status. Every hop is resolved once, vetted, and asked at that very address. */
export async function probe(start: URL, options: ProbeOptions, isPrivate = isPrivateAddress): Promise<Probed> {
  const { allowPrivate, resolve = systemResolver, timeoutMs = TIMEOUT_MS } = options;
  const timeout = AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any([timeout, ...(options.signal ? [options.signal] : [])]);
  try {
    let url = start;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      if (!/^https?:$/.test(url.protocol)) return unknown("it redirects to something that is not a web page");
      const host = url.hostname.replace(/^\[|\]$/g, "");
      const addresses = isIP(host) ? [host] : await untilAborted(resolve(host), signal);
      if (addresses.length === 0) return { status: "no-host", reason: "its host does not exist" };
      if (!allowPrivate && addresses.some((address) => isPrivate(address))) {
        return unknown(`${hop > 0 ? "it redirects to " : ""}a private address, which needs --allow-private`);
      }
      const pinned = addresses.map((address) => ({ address, family: isIP(address) }));
      const { code, location } = await ask(url, pinned, signal);
      if (code >= 200 && code < 300) return { status: "alive" };
      if (code === 404 || code === 410) return { status: "dead", reason: `it answers ${code}` };
      if (code < 300 || code >= 400 || !location) return unknown(`it answers ${code}, which does not tell`);
      url = new URL(location, url);
    }
    return unknown(`over ${MAX_REDIRECTS} redirects`);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (timeout.aborted) return unknown(`no answer in ${timeoutMs / 1000} s`);
    const { code = "an unknown error" } = error as NodeJS.ErrnoException;
    return code === "ENOTFOUND"
      ? { status: "no-host", reason: "its host does not exist" }
      : unknown(`no answer: ${code}`);
  }
}

async function systemResolver(host: string): Promise<string[]> {
  const { lookup } = await import("node:dns/promises");
  return (await lookup(host, { all: true })).map(({ address }) => address);
}

function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
  });
}

/** GET, because many servers answer HEAD wrongly. A name and password in the address are not sent. */
async function ask(url: URL, pinned: { address: string; family: number }[], signal: AbortSignal): Promise<Answer> {
  const { get } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const lookup: LookupFunction = (_host, { all }, done) =>
    queueMicrotask(() => done(null, all ? pinned : (pinned[0]?.address ?? ""), pinned[0]?.family));
  const headers = { "user-agent": "proofmark", accept: "*/*" };
  return new Promise((resolve, reject) => {
    get(url.origin + url.pathname + url.search, { lookup, signal, headers, agent: false }, (response) => {
      resolve({ code: response.statusCode ?? 0, location: response.headers.location });
      response.destroy();
    }).on("error", reject);
  });
}
