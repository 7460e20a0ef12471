import { pathOf } from "./quick";

export interface Mention {
  kind: "path" | "function" | "script" | "command" | "agent" | "program";
  name: string;
  /** For a script. */
  runner?: string;
}

const CALL = /^(?:[\w$]+(?:\.|::|#))*([A-Za-z_$][\w$]{2,80})\([^()]{0,80}\)$/;
const NAME = /^[A-Za-z_][\w:-]{1,60}$/;
const RUNNER = /^(?:npm|pnpm|yarn|bun|make|just)$/;
const OPTION_WITH_VALUE = /^(?:--filter|-F|--workspace|workspace)$/;
const HARMLESS_OPTION = /^(?:-r|-s|--silent|--recursive|--(?:filter|workspace)=.*)$/;
const INSTALLED = /^ (?:\w+ )?(?:is|está) (?:already |ya )?(?:installed|instalad[oa]|on (?:the|your) PATH)/;

/** The things that a clause names, whatever it says of them. */
export function mentionsIn(clause: string): Mention[] {
  return [...clause.matchAll(/`([^`]+)`|[^\s`(),;]+/g)].flatMap((match): Mention[] => {
    const [written, code] = match;
    const path = pathOf(code ?? written);
    if (code === undefined) return path && /\/.*\.\w+$/.test(path) ? [{ kind: "path", name: path }] : [];
    if (path) return [{ kind: "path", name: path }];
    const mention = mentionOf(code, clause.slice(0, match.index), clause.slice(match.index + written.length));
    return mention ? [mention] : [];
  });
}

function mentionOf(code: string, before: string, after: string): Mention | undefined {
  const called = CALL.exec(code)?.[1];
  if (called) return { kind: "function", name: called };
  const [runner = "", ...args] = code.split(" ");
  if (RUNNER.test(runner) && args.length > 0) return scriptOf(runner, args);

  const noun = `${before.trimEnd().split(" ").at(-1)} ${/^ (\p{L}+)/u.exec(after)?.[1]}`.toLowerCase();
  if (/^\/[a-z][\w:-]*$/.test(code) && /\b(?:command|comando|skill)\b/.test(noun))
    return { kind: "command", name: code.slice(1) };
  if (!NAME.test(code)) return undefined;
  if (/\b(?:function|helper|method|funci[oó]n|método)\b/.test(noun))
    return /[:-]/.test(code) ? undefined : { kind: "function", name: code };
  if (/\b(?:sub)?agente?\b/.test(noun)) return { kind: "agent", name: code };
  if (/\bskill\b/.test(noun)) return { kind: "command", name: code };
  if (/\bscript\b/.test(noun) && `${before}${after}`.includes("package.json"))
    return { kind: "script", name: code, runner: "npm" };
  return INSTALLED.test(after) ? { kind: "program", name: code } : undefined;
}

function scriptOf(runner: string, args: readonly string[]): Mention | undefined {
  if (args.some((arg) => /^(?:--if-present|--prefix|--cwd|--dir|-C|-f)/.test(arg))) return undefined;
  const [first = "", second = ""] = args.filter(
    (arg, at) =>
      !HARMLESS_OPTION.test(arg) && !OPTION_WITH_VALUE.test(arg) && !OPTION_WITH_VALUE.test(args[at - 1] ?? ""),
  );
  const isTarget = runner === "make" || runner === "just";
  const saysRun = !isTarget && /^run(?:-script)?$/.test(first);
  const name = saysRun ? second : first;
  // Without `run`, a plain word may be one of the manager's own subcommands, which change with each release.
  const isScript = isTarget || saysRun || (runner !== "npm" && name.includes(":"));
  return isScript && NAME.test(name) ? { kind: "script", name, runner } : undefined;
}
