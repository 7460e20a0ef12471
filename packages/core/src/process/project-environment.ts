import type { Environment } from "./executable";

const OWN_KEY = /^PROOFMARK_SIGNING_KEY$/i;

/** Their values are secrets under any name. */
const CREDENTIALS = [
  OWN_KEY,
  /(^|_)(GITHUB|GH|GITLAB|GITEA|FORGEJO|BITBUCKET)_(.*_)?(TOKEN|PAT|PRIVATE_KEY|APP_PASSWORD)$/i,
  /^(GL_TOKEN|SYSTEM_ACCESSTOKEN|AZURE_DEVOPS_EXT_PAT)$/i,
  /^ACTIONS_(RUNTIME_TOKEN|ID_TOKEN_REQUEST_.*)$/i,
  /^INPUT_(.*[-_])?(TOKEN|KEY|PASSWORD|PASSPHRASE|SECRET)$/i,
  /^CI_(JOB_TOKEN|BUILD_TOKEN|JOB_JWT.*|(REGISTRY|DEPLOY|DEPENDENCY_PROXY)_PASSWORD|REPOSITORY_URL)$/i,
  /(^|_)(COSIGN|SIGSTORE|GITSIGN|GPG|PGP)_(?!.*PUBLIC)(.*_)?(KEY|PASS(WORD|PHRASE)?|SECRET|TOKEN|PIN)(_?BASE64|_B64)?$/i,
  /^ORG_GRADLE_PROJECT_signing.*(Key|Password)$/i,
  // Not secrets, but whoever knows these paths can alter later steps, or our summary.
  /^GITHUB_(ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$/i,
];

/** GitHub and GitLab mark their tokens, so that one is known whatever a workflow calls it. */
const FORGE_TOKEN = /\b(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{50}|gl(pat|cbt|dt|ptt)-[\w-]{20})/;

/** Anything shorter, such as `true`, is in other variables by chance. */
const SHORTEST_SECRET = 8;
const GIT_SETTING = /^GIT_CONFIG_(?:KEY|VALUE)_(\d+)$/;

/**
 * What a project's program may inherit: no forge token or signing key, under its own name or inside another variable.
 * `passed` names the exceptions. Proofmark's own key is never one.
 */
export function projectEnvironment(env: Environment, passed: readonly string[] = []): Environment {
  const [secrets, ownKey] = [credentialsIn(env), valuesOf(env, isSigningKeyVariable)];
  const isPassed = new Set(passed.map((name) => name.toUpperCase()));
  const isWithheld = (name: string, value = ""): boolean => {
    const holds = (secret: string) => value.includes(secret);
    if (isSigningKeyVariable(name) || ownKey.some(holds)) return true;
    if (isPassed.has(name.toUpperCase())) return false;
    if (FORGE_TOKEN.test(value)) return true;
    // Outside an Action, a name such as INPUT_DIR is the project's own.
    return isCredential(name) || (Boolean(env.GITHUB_ACTIONS) && /^INPUT_/i.test(name)) || secrets.some(holds);
  };
  const kept = { ...env };
  for (const [name, value] of Object.entries(env)) {
    if (!isWithheld(name, value)) continue;
    delete kept[name];
    // Git refuses to start when its numbered settings have a gap.
    const at = GIT_SETTING.exec(name)?.[1];
    if (at) Object.assign(kept, { [`GIT_CONFIG_KEY_${at}`]: "proofmark.withheld", [`GIT_CONFIG_VALUE_${at}`]: "true" });
  }
  return kept;
}

export function isSigningKeyVariable(name: string): boolean {
  return OWN_KEY.test(name);
}

/** The texts by which a credential in `env` is recognised elsewhere. */
export function credentialsIn(env: Environment): string[] {
  return valuesOf(env, isCredential);
}

function isCredential(name: string): boolean {
  return CREDENTIALS.some((pattern) => pattern.test(name));
}

/** A key is sought line by line, since its line ends are spelt in several ways; a token also as git sends it. */
function valuesOf(env: Environment, isWanted: (name: string) => boolean): string[] {
  const encoded = (text: string) => Buffer.from(text).toString("base64").replace(/=+$/, "");
  return Object.entries(env).flatMap(([name, value = ""]) => {
    if (!isWanted(name) || value.length < SHORTEST_SECRET || value.startsWith("/dev/")) return [];
    const lines = value.split(/\\[rn]|[\r\n]|-----[A-Z ]+-----/).map((line) => line.trim());
    const forms = ["", "x-access-token:", "gitlab-ci-token:"].map((user) => encoded(user + value));
    return [...lines.filter((line) => line.length >= SHORTEST_SECRET), ...forms];
  });
}
