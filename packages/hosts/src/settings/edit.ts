import { ProofmarkError } from "@proofmark/core";
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { HostId, Moment } from "../event";
import { PROTOCOLS } from "../talk";
import { launchCommand, MARKER, type Scope, TIMEOUTS } from "./entry";
import { SETTINGS } from "./hosts";
import { append, MAX_DEPTH, remove, tooDeepAt } from "./json-text";

/** What was in a file before our entries, as far as removing them must know. */
export interface Before {
  /** Paths, such as `hooks.Stop`, of the lists and objects that we added to, with whether each stood as `{}` or `[]`. */
  containers: Record<string, "bare" | "other">;
  /** Keys of the host's own, such as `version`, that the file lacked. */
  lacked?: string[];
  /** The file held nothing but white space. */
  blank?: true;
}

const NO_SETTINGS = "{}\n";

/** The entry for each event that Proofmark needs. */
export function entriesFor(host: HostId, scope: Scope): [event: string, entry: object][] {
  return (Object.keys(TIMEOUTS) as Moment["kind"][]).map((kind) => {
    const event = PROTOCOLS[host].events[kind][0] ?? "";
    return [event, SETTINGS[host].entry(launchCommand(host, scope), TIMEOUTS[kind], event)];
  });
}

/** Adds the entries that are missing, after any others, since Codex knows a hook by its position. */
export function addHooks(original: string, file: string, host: HostId, scope: Scope): { text: string; before: Before } {
  const isBlank = original.trim() === "";
  let text = isBlank ? original + NO_SETTINGS : original;
  const start = treeOf(text, file);
  const before: Before = { containers: {}, ...(isBlank && { blank: true }) };
  const add = (path: string[], value: unknown, key?: string): void => {
    const old = findNodeAtLocation(start, path);
    if (old) before.containers[path.join(".")] = old.length === 2 ? "bare" : "other";
    text = append(text, findNodeAtLocation(treeOf(text, file), path) as Node, value, key);
  };
  const has = (...path: string[]) => findNodeAtLocation(treeOf(text, file), path) !== undefined;
  for (const [key, value] of Object.entries(SETTINGS[host].header ?? {})) {
    if (has(key)) continue;
    add([], value, key);
    before.lacked = [...(before.lacked ?? []), key];
  }

  for (const [event, entry] of entriesFor(host, scope)) {
    const list = findNodeAtLocation(start, ["hooks", event]);
    if (list && list.type !== "array") throw refusal(file, original, list.offset, `\`hooks.${event}\` is not a list`);
    const [ours, twin] = oursIn(list, original);
    if (twin) throw refusal(file, original, twin.offset, `\`hooks.${event}\` starts Proofmark twice`);
    if (ours) continue;
    if (list) add(["hooks", event], entry);
    else if (has("hooks")) add(["hooks"], [entry], event);
    else add([], { [event]: [entry] }, "hooks");
  }
  return { text, before };
}

/** Removes our entries, and the lists and objects that were made only to hold them. */
export function removeHooks(original: string, file: string, { containers, lacked, blank }: Before): string {
  let text = withoutEntries(original, file, containers);
  // Hooks that were added since need the keys that ours did.
  const isNeeded = !("hooks" in containers) && findNodeAtLocation(treeOf(text, file), ["hooks"]) !== undefined;
  const headers = Object.values(SETTINGS).flatMap(({ header = {} }) => Object.keys(header));
  for (const key of new Set(isNeeded ? [] : headers.filter((one) => Array.isArray(lacked) && lacked.includes(one)))) {
    const property = findNodeAtLocation(treeOf(text, file), [key])?.parent;
    if (property) text = remove(text, property, containers[""] !== "other");
  }
  return blank && text.trim() === "{}" ? text.slice(0, text.indexOf("{")) : text;
}

function withoutEntries(original: string, file: string, containers: Before["containers"]): string {
  let text = original;
  for (;;) {
    const events = findNodeAtLocation(treeOf(text, file), ["hooks"])?.children ?? [];
    const found = events.flatMap(({ children: [name, list] = [] }) =>
      oursIn(list, text).map((node) => ({ node, path: ["hooks", String(name?.value)] })),
    );
    if (!found[0]) return text;
    let { node, path } = found[0];
    while (
      path.length > 0 &&
      node.parent?.children?.length === 1 &&
      !(path.join(".") in containers) &&
      node.parent.parent
    ) {
      // A hook in a group that someone else shares has no path of its own.
      if (node.parent.parent.parent?.parent?.type === "array") break;
      [node, path] = [node.parent.parent, path.slice(0, -1)];
    }
    text = remove(text, node, containers[path.join(".")] !== "other");
  }
}

/** The items of an event's list that are ours; or, in a group that holds others too, our hooks alone. */
function oursIn(list: Node | undefined, text: string): Node[] {
  const isOurs = (node: Node): boolean =>
    ["command", "bash", "args"].some((key) => {
      const value = findNodeAtLocation(node, [key]);
      return value !== undefined && text.slice(value.offset, value.offset + value.length).includes(MARKER);
    });
  return (list?.type === "array" ? (list.children ?? []) : []).flatMap((group) => {
    const hooks = findNodeAtLocation(group, ["hooks"])?.children ?? [group];
    const ours = hooks.filter(isOurs);
    return ours.length === 1 && hooks.length === 1 ? [group] : ours;
  });
}

/** Why the host would not read these settings. */
export function settingsFault(text: string, file: string, host: HostId): string | undefined {
  try {
    treeOf(text, file);
    if (!SETTINGS[host].allowsComments) JSON.parse(text);
    return undefined;
  } catch (error) {
    return error instanceof ProofmarkError
      ? error.message
      : `${file} has a comment or a trailing comma, and so is not plain JSON.`;
  }
}

/** Throws when the file is malformed, or when hosts could read it in more than one way. */
function treeOf(text: string, file: string): Node {
  const deep = tooDeepAt(text);
  if (deep !== undefined) throw refusal(file, text, deep, `it is nested too deeply: over ${MAX_DEPTH} levels`);
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\ufeff/, " "), errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !root)
    throw refusal(file, text, error?.offset ?? 0, `it is not JSON (${error ? causeOf(error, text) : "empty"})`);
  const hooks = findNodeAtLocation(root, ["hooks"]);
  for (const [name, node] of [
    ["the file", root],
    ["`hooks`", hooks],
  ] as const) {
    if (node && node.type !== "object") throw refusal(file, text, node.offset, `${name} is not an object`);
    const keys = node?.children?.map(({ children }) => children?.[0]) ?? [];
    const seen = new Set<unknown>();
    const repeated = keys.find((key) => seen.size === seen.add(key?.value).size);
    if (repeated)
      throw refusal(file, text, repeated.offset, `${name} has the key ${JSON.stringify(repeated.value)} twice`);
  }
  return root;
}

/** The parser's code for a fault, or what pasting left there. */
function causeOf({ error, offset }: ParseError, text: string): string {
  const stray = {
    "`": "a Markdown code fence",
    "\u00a0": "a no-break space",
    "“": "a curly quote",
    "'": "a single quote",
  };
  return stray[text[offset] as keyof typeof stray] ?? printParseErrorCode(error);
}

function refusal(file: string, text: string, offset: number, cause: string): ProofmarkError {
  return new ProofmarkError("SETTINGS_INVALID", `${file}:${text.slice(0, offset).split("\n").length}: ${cause}.`, {
    help: "Correct that file, then run the command again. Nothing was changed.",
  });
}
