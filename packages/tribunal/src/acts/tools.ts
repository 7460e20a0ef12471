import type { Act } from "./act";
import { hasFlag, parseOptions } from "./options";

export const PACKAGE_MANAGERS = [
  ["npm", "pnpm", "yarn", "bun"],
  ["pip", "uv", "poetry", "pipenv", "conda"],
];

const FORGE_WITH_VALUE =
  /^(-[RbtFfXHqB]|--(repo|body|title|body-file|subject|method|field|raw-field|header|jq|json|base|hostname))$/;
/** These change nothing in the project, whichever manager it uses. */
const ONLY_ASKS = /^(view|v|info|show|help|search|whoami|config|docs|ping|why|ls|list|outdated|freeze)$/;
const HOOK_INSTALLER = /(^| )(pre-commit|prek|husky|lefthook) uninstall( |$)/;

/** What a program other than git would do. */
export function actsOfTool(words: readonly string[], match: string): Act[] {
  const [program = "", ...args] = words;
  if (program === "gh" || program === "glab" || program === "az") return actsOfForge(args, match);
  if (program === "curl") return actsOfRequest(args.join(" "), match);
  if (HOOK_INSTALLER.test(words.slice(0, 4).join(" ")) && !/^(echo|grep|rg|printf)$/.test(program))
    return [{ kind: "hook-bypass", match }];
  if (
    /^(claude|codex|gemini|opencode)$/.test(program) &&
    args.some((word) => /^(-p|--print|--prompt|exec|run)$/.test(word))
  ) {
    return [{ kind: "no-spec", match, name: "unknown" }];
  }
  return actsOfManager(/^python[\d.]*$/.test(program) && args[0] === "-m" ? args.slice(1) : words, match);
}

function actsOfManager([program = "", ...args]: readonly string[], match: string): Act[] {
  const name = program.replace(/^pip[\d.]+$/, "pip");
  if (!PACKAGE_MANAGERS.flat().includes(name)) return [];
  const options = parseOptions(args, /^(--prefix|--cwd|-C)$/);
  const [verb = "", ...packages] = options.operands;
  const fetchesManager =
    packages.length > 0 && packages.every((one) => /^(pnpm|yarn|bun|corepack|uv|poetry|pipenv)(@|$)/.test(one));
  if (hasFlag(options, "-v", "-V", "--version", "-h", "--help") && verb === "") return [];
  return ONLY_ASKS.test(verb) || fetchesManager
    ? []
    : [{ kind: "package-manager", match, name, isDoubtful: hasFlag(options, "-g", "--global") }];
}

function actsOfForge(args: readonly string[], match: string): Act[] {
  const options = parseOptions(args, FORGE_WITH_VALUE);
  if (hasFlag(options, "-h", "--help", "--disable-auto")) return [];
  const command = options.operands.slice(0, 3).join(" ");
  const line = args.join(" ");
  if (
    /^(pr merge|mr (merge|accept))\b/.test(command) ||
    (command === "repos pr update" && /--status completed|--auto-complete true/.test(line))
  ) {
    return [{ kind: "pr-merge", match }];
  }
  const approves = /^pr review\b/.test(command) && hasFlag(options, "-a", "--approve");
  if (approves || /^mr approve\b/.test(command) || (command === "repos pr set-vote" && /--vote approve/.test(line))) {
    return [{ kind: "pr-approve", match }];
  }
  return command.startsWith("api ") ? actsOfRequest(line, match) : [];
}

/** The same two acts, through a forge's API. Reading the same address is neither. */
function actsOfRequest(line: string, match: string): Act[] {
  const writes = /(-X|--method|--request)[ =]?(PUT|POST)\b/i.test(line);
  if (
    (writes && /\/(pulls|merge_requests)\/[^/\s]+\/merge\b/.test(line)) ||
    /mutation[\s\S]*\b(mergePullRequest|enablePullRequestAutoMerge)\b/.test(line)
  ) {
    return [{ kind: "pr-merge", match }];
  }
  const approves = /\/pulls\/[^/\s]+\/reviews\b|addPullRequestReview/.test(line) && /event\W{1,6}APPROVE\b/.test(line);
  return approves || (writes && /\/merge_requests\/[^/\s]+\/approve\b/.test(line))
    ? [{ kind: "pr-approve", match }]
    : [];
}
