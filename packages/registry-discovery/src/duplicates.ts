import { ProofmarkError, shorten } from "@proofmark/core";
import type { Discovery } from "./discover";
import type { Registry, Rule } from "./registry";

interface Owner {
  registry: Registry;
  rule: Rule;
  root: number;
}

/**
 * An ID must mean one rule. Identical copies count once, and another version of the same skill in a later root gives
 * way to the earlier one. Any other shared ID is a problem.
 */
export function settleDuplicates(byRoot: readonly (readonly Registry[])[]): Omit<Discovery, "rootsSearched"> {
  const settled: Omit<Discovery, "rootsSearched"> = { registries: [], problems: [], notMeasured: [] };
  const digests = new Set<string>();
  const owners = new Map<string, Owner>();
  for (const { registry, root } of byRoot.flatMap((all, root) => all.map((registry) => ({ registry, root })))) {
    if (digests.has(registry.sha256)) continue;
    digests.add(registry.sha256);
    const claims = registry.mode === "enforced" ? registry.rules.map((rule) => ({ registry, rule, root })) : [];
    const [clash] = claims.flatMap((later) => {
      const earlier = owners.get(later.rule.id.toLowerCase());
      return earlier ? [{ earlier, later }] : [];
    });
    if (!clash) {
      settled.registries.push(registry);
      for (const claim of claims) owners.set(claim.rule.id.toLowerCase(), claim);
    } else if (clash.earlier.root !== root && clash.earlier.registry.skill === registry.skill) {
      const reason = `it differs from the same skill's ${clash.earlier.registry.path}, which is used instead`;
      settled.notMeasured.push({ what: registry.path, reason });
    } else {
      settled.problems.push(duplicateId(clash.later.rule.id, placeOf(clash.later), placeOf(clash.earlier)));
    }
  }
  return settled;
}

export function duplicateId(id: string, place: string, earlierPlace: string): ProofmarkError {
  const message = `${place}: duplicate rule ID ${shorten(id, 100)}, which is also at ${earlierPlace}.`;
  return new ProofmarkError("RULE_ID_DUPLICATE", message, {
    help: "Give one of the two rules another ID. Markers and reviews name a rule by its ID alone, in any letter case.",
  });
}

function placeOf({ registry, rule }: Owner): string {
  return `${registry.path}:${rule.line}`;
}
