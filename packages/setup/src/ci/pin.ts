import { ProofmarkError } from "@proofmark/core";

/** What a build from source calls itself. No registry has it. */
export const UNRELEASED = "proofmark@0.0.0";

const RELEASE = /^proofmark@\d+\.\d+\.\d+(-[\w.-]+)?$/;
/** No password, and nothing that YAML or a shell would read as more than text. */
const ADDRESS = String.raw`://(\w+@)?[\w.:-]*/[\w./~%+@-]+`;
const AT_URL = new RegExp(String.raw`^(git\+(https?|ssh|file)${ADDRESS}#[0-9a-f]{40}|(https?|file)${ADDRESS}\.tgz)$`);

export function isPinned(spec: string): boolean {
  return RELEASE.test(spec) || AT_URL.test(spec);
}

/** What a job's file installs. */
export function packageIn(text: string): string | undefined {
  return /^\s*PROOFMARK_PACKAGE: *["']?([^\s"']+)/m.exec(text)?.[1];
}

/** A release follows the version that runs `init`. An address that was chosen earlier stays. */
export function choosePackage(
  named: string | undefined,
  earlier: string | undefined,
  version: string | undefined,
): string {
  if (named === undefined) {
    const own = version === undefined ? UNRELEASED : `proofmark@${version}`;
    return earlier && (AT_URL.test(earlier) || (own === UNRELEASED && RELEASE.test(earlier))) ? earlier : own;
  }
  if (isPinned(named)) return named;
  // It is not shown, since it may hold a password.
  throw new ProofmarkError("SETTINGS_INVALID", "The package for the CI job does not name one fixed build.", {
    help: "Give proofmark@X.Y.Z, git+URL#COMMIT with the commit's full id, or the URL of a .tgz, with no password in it. Nothing was changed.",
  });
}
