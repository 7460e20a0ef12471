import { withoutLinks } from "./values";

const IDENTITY = [
  "auth[nz]?|(?:un|re)?authenticat(?:e[sd]?|ing|ion|or)|(?:un)?authori[sz](?:e[sd]?|ing|ation)|access controls?",
  "(?:log|sign)-?(?:in|on|out)s?|users? (?:log|sign)s? in|(?:log|sign)(?:g?ing)? in (?:with|to|via)|logged[ -]in users?",
  "pass(?:word|phrase|key)s?|credentials?",
  "oauth2?|oidc|openid|saml|sso|mfa|2fa|totp|webauthn|pkce|rbac|jwts?|jwks?|json web tokens?",
  "session (?:cookies?|tokens?|management|fixation|hijacking)|(?:access|refresh|bearer|id|api) tokens?|api keys?",
];
const CRYPTOGRAPHY = [
  "crypto|cryptograph(?:y|ic|ically)|(?:un)?(?:en|de)crypt(?:s|ed|ing|ion)?|ciphers?|ciphertexts?",
  "hmac|[bs]crypt|argon2(?:id)?|pbkdf2|aes|rsa|ecdsa|ed25519|m?tls|(?:private|signing|secret) keys?",
  "token signing|sign(?:s|ed|ing)? (?:a |the )?(?:tokens?|cookies?)|(?:signature|certificate) (?:verification|validation)",
];
const SECURITY = [
  "security[ -]sensitive|csrf|xss|ssrf|(?:sql|command) injection|vulnerabilit(?:y|ies)|cve-\\d{4}-\\d+",
];
const BREAKAGE = ["(?<!non[ -])breaking[ -]changes?|backwards?[ -]incompatib(?:le|ility|ilities)"];
const JAPANESE = "認証|認可|暗号|パスワード|ログイン|脆弱性|(?<!非)破壊的(?:な)?変更";

const T1_TOPIC = new RegExp(
  `(?<![a-z\\d])(?:${[...IDENTITY, ...CRYPTOGRAPHY, ...SECURITY, ...BREAKAGE].join("|")})(?![a-z\\d])|${JAPANESE}`,
  "i",
);

/** The tier that a text's content demands, with the words that demand it. Parts of a name in code are words too. */
export function tierFor(text: string): { tier: "T1"; word: string } | undefined {
  const prose = withoutLinks(text).replace(/[\s_]+/g, " ");
  const word = (T1_TOPIC.exec(prose) ?? T1_TOPIC.exec(prose.replace(/([a-z])([A-Z])/g, "$1 $2")))?.[0];
  return word === undefined ? undefined : { tier: "T1", word };
}
