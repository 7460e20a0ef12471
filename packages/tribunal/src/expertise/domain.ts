import { wordsOf } from "@proofmark/registry-discovery";
import { type Area, LEVELS } from "./profile";

/** Words that, alone, do not place a draft in a domain. */
const GENERAL = new Set(
  "low high level internal tuning performance architecture development management project modeling design driven spec security cost infrastructure frontend backend routing data system advanced and of de y".split(
    " ",
  ),
);

/** Terms of art that give a domain away without naming it. */
const TERMS: Readonly<Record<string, readonly string[]>> = {
  postgre: ["postgresql", "psql", "shared buffers", "work mem", "autovacuum", "pgbouncer"],
  kubernete: ["k8s", "kubectl", "kubelet", "etcd", "kube proxy"],
  cryptography: ["aes", "rsa", "hmac", "cipher", "encryption", "bcrypt", "argon2", "cifrado", "criptografia"],
  dotnet: ["asp net", "nuget", "csproj"],
  dns: ["cname", "nameserver", "dnssec"],
};

/** The least auditable of the areas that the draft is about. */
export function areaOf(draft: string, areas: readonly Area[]): Area | undefined {
  const text = ` ${stemsOf(draft).join(" ")} `;
  const says = (phrase: string): boolean => text.includes(` ${stemsOf(phrase).join(" ")} `);
  return areas
    .filter((area) => isAbout(area, says))
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level))[0];
}

function isAbout({ domain, notes }: Area, says: (phrase: string) => boolean): boolean {
  const words = stemsOf(domain);
  const telling = words.filter((word) => !GENERAL.has(word));
  if (words.length > 0 && says(domain)) return true;
  if (telling.length > 0 && telling.every(says)) return true;
  const terms = telling.flatMap((word) => (Object.hasOwn(TERMS, word) ? (TERMS[word] ?? []) : []));
  return [...terms, ...termsIn(notes)].some(says);
}

/** Notes are prose, from which only identifiers are taken, or a list of short terms. */
function termsIn(notes: string): string[] {
  const items = notes.split(",").map((item) => item.trim());
  const isList = items.length > 1 && items.every((item) => item.split(" ").length <= 2);
  if (isList) return items.filter((item) => item.length > 2);
  return notes.split(/[^\w]+/).filter((word) => /[a-z]_[a-z]/i.test(word));
}

function stemsOf(text: string): string[] {
  return wordsOf(text).map((word) => (word.length > 3 ? word.replace(/s$/, "") : word));
}
