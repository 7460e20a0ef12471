import type { ConfigContext } from "../../reader";
import type { Loss } from "../../settings/rules";
import { filesUnder, isOwnCode } from "../files";
import { joined } from "../patterns";
import { covers, leftOut, lossOf, type Narrowing } from "../scope";

/** Code that a linter now passes over. It blocks when a pattern takes in everything, files to come included. */
export async function newlyIgnored(
  narrowing: Omit<Narrowing, "concerns"> & Partial<Narrowing>,
  context: ConfigContext,
): Promise<Loss[]> {
  const { directory, after, concerns = isOwnCode } = narrowing;
  const groups = await leftOut({ ...narrowing, concerns }, context);
  if (groups.length === 0) return [];
  const probes = ["any.js", "any.ts", "any/other.ts"].map((path) => joined(directory, path));
  const files = [...probes, ...(await filesUnder(directory, context)).filter(concerns)];
  const isIdle = directory === "" && !files.some((path) => after.some((scope) => covers(scope, path)));
  return groups.map((group) => lossOf(group, "linted", isIdle && group.pattern !== undefined));
}
