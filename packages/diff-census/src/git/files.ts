import os from "node:os";
import path from "node:path";
import type { Environment } from "@proofmark/core";
import { type Checkout, commonDirectory, readTrimmed } from "./discover";

export interface CheckoutFacts {
  /** Undefined when HEAD is detached, or its refs are not kept in files. */
  branch: string | undefined;
  /** The remote's, where the clone has recorded it. */
  defaultBranch: string | undefined;
  /** The user's and the repository's settings. Section and key are in lower case; includes are not followed. */
  config: Record<string, string>;
}

/** By its files alone, for callers that cannot afford to start git. */
export function readCheckout({ gitDirectory }: Checkout, env: Environment = process.env): CheckoutFacts {
  const common = commonDirectory(gitDirectory);
  const home = env.HOME ?? os.homedir();
  const files = [
    path.join(env.XDG_CONFIG_HOME ?? path.join(home, ".config"), "git/config"),
    env.GIT_CONFIG_GLOBAL ?? path.join(home, ".gitconfig"),
    path.join(common, "config"),
  ];
  return {
    branch: /^ref: refs\/heads\/(?!\.invalid$)(.+)/.exec(readTrimmed(path.join(gitDirectory, "HEAD")))?.[1],
    defaultBranch: /^ref: refs\/remotes\/origin\/(.+)/.exec(
      readTrimmed(path.join(common, "refs/remotes/origin/HEAD")),
    )?.[1],
    config: Object.fromEntries(files.flatMap((file) => settingsIn(readTrimmed(file)))),
  };
}

function settingsIn(text: string): [string, string][] {
  let section = "";
  return text.split(/\r?\n/).flatMap((line): [string, string][] => {
    const [, name, subsection] = /^\s*\[([\w.-]+)(?: "(.*)")?\]/.exec(line) ?? [];
    if (name) section = [name.toLowerCase(), subsection].filter(Boolean).join(".");
    const [, key, value = ""] = /^\s*([\w-]+)\s*=\s*(.*)/.exec(line) ?? [];
    return key ? [[`${section}.${key.toLowerCase()}`, value.trim().replace(/^"(.*)"$/, "$1")]] : [];
  });
}
