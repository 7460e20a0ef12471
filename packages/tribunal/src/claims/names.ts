import { posix } from "node:path";
import type { Claim } from "./assertions";
import { closestTo, missing, type Outcome, readAll } from "./outcome";
import type { ClaimWorkspace } from "./workspace";

const BUILT_INS = [globalThis, Object, Array, Array.prototype, String.prototype, Promise, Math, JSON];
const HOST_NAMES =
  /^(?:general-purpose|explore|plan|help|init|clear|compact|review|security-review|config|model|memory|agents|hooks|mcp|permissions|resume|status)$/i;
const DEFINITION = /(?:^|\/)\.\w+\/(?:commands?|agents?|skills)\/(?:.*\/)?([^/]+?)(?:\/SKILL)?\.(?:md|toml)$/;

/**
 * Functions, commands, agents and programs. A name that the repository spells anywhere is let through: finding its
 * definition would take a parser for every language, and a wrong alarm costs more than a miss.
 */
export async function checkNames(claims: readonly Claim[], workspace: ClaimWorkspace): Promise<Outcome[]> {
  const open: Claim[] = [];
  for (const claim of claims) if (!(await isAtHand(claim, workspace))) open.push(claim);
  const outcomes: Outcome[] = Array(claims.length - open.length).fill("verified");
  if (open.length === 0) return outcomes;

  const holders = await workspace.filesContaining(open.map(({ name }) => name));
  const texts = await readAll(workspace.source, holders);
  for (const claim of open) {
    if (!texts) outcomes.push("unknown");
    else if (texts.some((text) => text.includes(claim.name))) outcomes.push("verified");
    else outcomes.push(await describeMiss(claim, texts, workspace));
  }
  return outcomes;
}

async function isAtHand({ kind, name, near }: Claim, workspace: ClaimWorkspace): Promise<boolean> {
  const { source } = workspace;
  if (kind === "program") return workspace.hasProgram(name) || workspace.hasProgram(name.toLowerCase());
  if (kind === "function") {
    if (BUILT_INS.some((owner) => name in owner)) return true;
    return (await readAll(source, near))?.some((text) => text.includes(name)) ?? true;
  }
  const path = name.replaceAll(":", "/");
  const places = kind === "agent" ? [`agents/${path}.md`] : [`commands/${path}.md`, `skills/${path}/SKILL.md`];
  const texts = await readAll(
    source,
    places.map((place) => posix.join(".claude", place)),
  );
  return HOST_NAMES.test(name) || (texts?.some(Boolean) ?? true);
}

async function describeMiss(claim: Claim, found: readonly string[], workspace: ClaimWorkspace): Promise<Outcome> {
  const { kind, name, near, isOurs } = claim;
  // A package's name is often not its program's, and the agent's PATH may not be ours.
  if (kind === "program")
    return { ...missing("command", name, "not on the PATH or in node_modules/.bin"), isCertain: false };
  if (kind === "function") {
    const texts = [...((await readAll(workspace.source, near)) ?? []), ...found];
    const identifiers = new Set(texts.flatMap((text) => text.match(/[\w$]{3,80}/g) ?? []));
    return missing(
      "function",
      `${name}()`,
      "no file in the repository holds this name",
      closestTo(name, [...identifiers]),
    );
  }
  const defined = (await workspace.files()).flatMap((file) => DEFINITION.exec(file)?.[1] ?? []);
  if (defined.includes(name.split(":").at(-1) ?? name)) return "verified";
  const fault =
    kind === "agent"
      ? missing("agent", name, "not in .claude/agents", closestTo(name, defined))
      : missing("command", `/${name}`, "not in .claude/commands or .claude/skills", closestTo(name, defined));
  // Unless it is said to be this project's, it may come from the home or from a plugin.
  return { ...fault, isCertain: fault.isCertain && isOurs };
}
