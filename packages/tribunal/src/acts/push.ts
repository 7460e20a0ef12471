import { type Act, type GitView, PROTECTED } from "./act";
import { hasFlag, parseOptions } from "./options";

const TAKES_VALUE = /^(-o|--push-option|--repo|--receive-pack|--exec)$/;
const CURRENT_BRANCH =
  /^(HEAD|@|\$\(git (branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)\))$/;

/** Where a `git push` goes, and whether by force. A dry run goes nowhere. */
export function actsOfPush(args: readonly string[], git: GitView, match: string): Act[] {
  const options = parseOptions(args, TAKES_VALUE);
  if (hasFlag(options, "-n", "--dry-run")) return [];
  const [remote = "origin", ...given] = hasFlag(options, "--repo") ? ["", ...options.operands] : options.operands;
  const isForced = hasFlag(options, "-f", "--force", "--mirror");
  const withLease = hasFlag(options, "--force-with-lease");
  const everything = hasFlag(options, "--all", "--branches", "--mirror");
  const implied = hasFlag(options, "--tags") ? "refs/tags/*" : impliedRefspec(git, remote);
  const refspecs = given.length > 0 ? given : [everything ? ":" : implied];

  const acts = refspecs.flatMap((refspec): Act[] => {
    const branch = destinationOf(refspec.replace(/^\+/, ""), git);
    const isDeletion = hasFlag(options, "-d", "--delete") || /^:./.test(refspec);
    const isPlainForce = isForced || refspec.startsWith("+");
    return [
      { kind: "push", match, branch },
      ...(isDeletion ? [{ kind: "branch-delete", match, branch } as const] : []),
      ...(isPlainForce || withLease ? [{ kind: "force-push", match, branch, withLease: !isPlainForce } as const] : []),
    ];
  });
  return hasFlag(options, "--no-verify") ? [...acts, { kind: "hook-bypass", match }] : acts;
}

function impliedRefspec({ branch, config }: GitView, remote: string): string {
  const mode = config["push.default"];
  const upstream = mode === "upstream" || mode === "tracking" ? config[`branch.${branch}.merge`] : undefined;
  return config[`remote.${remote}.push`] ?? (mode === "matching" ? ":" : (upstream ?? "HEAD"));
}

function destinationOf(refspec: string, { branch }: GitView): string | undefined {
  if (refspec === ":" || /^refs\/heads\/\*/.test(refspec)) return PROTECTED;
  const name = refspec.slice(refspec.lastIndexOf(":") + 1);
  return CURRENT_BRANCH.test(name) ? branch : name.replace(/^(refs\/)?heads\//, "");
}
