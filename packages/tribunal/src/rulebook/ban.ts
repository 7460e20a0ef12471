import type { ActKind, PathAccess } from "../acts/act";
import type { Invocation } from "../acts/invocation";

/** A rule, and where it is written. */
export interface WrittenRule {
  id: string;
  file: string;
  lines: [number, number];
  text: string;
}

/** `ask` is for a rule that the user can waive, and `warn` for one with a condition that cannot be checked. */
export const FORCES = ["veto", "ask", "warn"] as const;
export type Force = (typeof FORCES)[number];

/** An act that a rule forbids. Each key narrows it. */
export interface Forbidden {
  act: ActKind;
  branches?: string[] | undefined;
  exceptBranches?: string[];
  /** Package managers, path globs, shortcuts or things; for `no-spec`, the folders that hold specs. */
  names?: string[] | undefined;
  /** A command holds these words, its program first. */
  words?: string[];
  /** And these settings before them. */
  prefix?: string[];
  /** The ways to run it that the guide itself prescribes. */
  except?: Invocation[];
  /** It may be run through the project's environment or scripts, as with `uv run`. */
  isDirect?: boolean;
  access?: PathAccess[];
  /** `--force-with-lease` is allowed. */
  exceptLease?: boolean;
  /** A secret may not stand in a command, even on its way to an ignored file. */
  inCommands?: boolean;
}

export interface Ban extends Forbidden {
  force: Force;
  rule: WrittenRule;
  /** Set for a domain's file: the ban holds only where one of these comes up. */
  topics?: string[] | undefined;
}
