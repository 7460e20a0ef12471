import type { Environment, ReviewerAnswer } from "@proofmark/core";
import { failed } from "./answer";
import { isPlainUrl, type ReviewerConfig } from "./schema";

export interface Vendor {
  url: string;
  urlVariable: string;
  keyVariable: string;
}

export interface Endpoint {
  url: string;
  isVendors: boolean;
  key: string | undefined;
  /** For the user, when the server turns the request away. */
  keyAdvice: string;
}

/** A repository's settings can name any address, so the usual key goes only where the user's own environment says. */
export function endpointOf(vendor: Vendor, config: ReviewerConfig, env: Environment): Endpoint | ReviewerAnswer {
  const url = config.baseUrl ?? (env[vendor.urlVariable]?.trim() || vendor.url);
  if (!isPlainUrl(url))
    return failed("error", `${vendor.urlVariable} must be an http or https address without a password or a query`);
  const isVendors = new URL(url).origin === new URL(vendor.url).origin;
  const variable = config.keyVariable ?? (config.baseUrl === undefined ? vendor.keyVariable : undefined);
  const key = (variable && env[variable]?.trim()) || undefined;
  const keyAdvice = variable ? `set ${variable} to a valid key` : "name the key's variable in `keyVariable`";
  if (!key && (isVendors || config.keyVariable)) return failed("no-key", `there is no key: ${keyAdvice}`);
  if (key && /[^ -~]/.test(key)) return failed("no-key", `the key holds a character that no key has: ${keyAdvice}`);
  return { url, isVendors, key, keyAdvice };
}

const PLAIN_HEADER = /^(accept|content-type|user-agent|anthropic-version)$/;

/** What both clients are made with. Each would add credentials from the process's environment, which are dropped. */
export function clientOptions({ url, key }: Endpoint, timeoutMs: number) {
  const isMeant = ([name, value]: [string, string]): boolean =>
    PLAIN_HEADER.test(name) || (key !== undefined && (value === key || value === `Bearer ${key}`));
  // A redirect could carry the key and the code to another server.
  const send: typeof fetch = (input, init) =>
    fetch(input, { ...init, headers: [...new Headers(init?.headers)].filter(isMeant), redirect: "manual" });
  return {
    baseURL: url,
    apiKey: key ?? "unused",
    fetch: send,
    timeout: Math.ceil(timeoutMs),
    maxRetries: 0,
    logLevel: "off" as const,
  };
}
