const TELLING = /(secret|passw(or)?d|pwd|token|key|credential|clave|contrase[nñ]a)s?$|^(pass|pat)$/;
/** Only what is sure to be private outweighs a "public" in the same name. */
const PRIVATE = /secret|passw|private/;
const PUBLIC = /^(public|publishable|anon)$/;
/** What such a token or key marks is a place or a request, and it grants nothing. */
const MARKER =
  /^(idempotency|page|paging|pagination|continuation|next|prev|previous|cursor|sync|resume|request|correlation|dedup|deduplication|cancel|cancellation|lock|design|cache|partition|sort|primary|foreign|storage|object|routing|site)$/;
/** The name is of something about the secret. */
const ATTRIBUTE =
  /^(ids?|uuid|address|addr|contract|mint|symbol|name|arn|ref|url|uri|endpoint|path|file|type|version|hash|digest|checksum|fingerprint|thumbprint|prefix)$/;

/** Whether the names that lead up to a value, as in `const apiKey = process.env.KEY ??`, say that it is a secret. */
export function namesSecret(lead: string): boolean {
  const names = (lead.match(/[\wñ-]+/gi) ?? []).map(wordsOf);
  const telling = names.filter((words) => words.some((word) => TELLING.test(word)));
  return telling.length > 0 && !telling.some(isPublic);
}

function isPublic(words: readonly string[]): boolean {
  const at = words.findLastIndex((word) => TELLING.test(word));
  const [before = "", word = "", last = ""] = [words[at - 1], words[at], words.at(-1)];
  // Vault's `secret_id` is a password.
  if (ATTRIBUTE.test(last)) return `${word} ${last}` !== "secret id";
  if (PRIVATE.test(words.join(" "))) return false;
  return words.some((one) => PUBLIC.test(one)) || MARKER.test(before) || MARKER.test(word.replace(TELLING, ""));
}

function wordsOf(name: string): string[] {
  return name
    .split(/[_\d-]+|(?<=[a-z])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());
}
