const GENERIC =
  /^(docs|rules?|reglas?|domain|languages|policy|policies|protocol|guidelines?|conventions?|standards?|catalog|index|readme|and|the|for)$/;
/** A command is about more than its own words. */
const RELATED: readonly [RegExp, string][] = [
  [/\b(git|gh|push|commit|merge|branch)/i, "git branch branches branching ramas commit hooks pull merge"],
  [
    /token|secret|passw|credencial|credential|key|clave|AKIA|gh[pos]_/i,
    "secrets security credentials seguridad secretos",
  ],
  [/\b(npm|pnpm|yarn|bun|pip|uv|poetry)\b/i, "package packages dependencies dependencias"],
  [/\b(terraform|pulumi|kubectl|helm|docker)\b/i, "infrastructure infra deploy"],
];
const STEM_LENGTH = 6;

/** The words of a domain file's folder and name. */
export function topicsOf(path: string): string[] {
  const words = path
    .toLowerCase()
    .replace(/\.md$/, "")
    .split(/[^\p{L}\d]+/u);
  return words.filter((word) => word.length > 1 && !GENERIC.test(word));
}

export function comesUp(topics: readonly string[], text: string): boolean {
  const related = RELATED.flatMap(([sign, words]) => (sign.test(text) ? words : []));
  const stems = new Set(
    [text, ...related]
      .join(" ")
      .toLowerCase()
      .split(/[^\p{L}\d]+/u)
      .map(stemOf),
  );
  return topics.some((topic) => stems.has(stemOf(topic)));
}

function stemOf(word: string): string {
  return word.replace(/(?<=...)e?s$/, "").slice(0, STEM_LENGTH);
}
