import { maskSecrets, printable, shorten } from "@proofmark/core";
import { wordsOf } from "@proofmark/registry-discovery";
import type { ExpertiseResult } from "../results";

const ENGLISH = {
  hint: "How to verify: ask for a command or a source that confirms this before you act on it.",
  hypothesis: "The cause named below is a hypothesis, not a finding. Confirm it before you act on it.",
  sections: [
    "**Why I think this**\n<the reasoning, step by step>",
    "**Alternatives I rejected**\n<each option, and why not>",
    "**How to verify it yourself**\n<commands or queries, and what they should show>",
  ],
};

const SPANISH: typeof ENGLISH = {
  hint: "Cómo verificarlo: pide un comando o una fuente que lo confirme antes de actuar.",
  hypothesis: "La causa que sigue es una hipótesis, no un hecho. Confírmala antes de actuar.",
  sections: [
    "**Por qué creo esto**\n<el razonamiento, paso a paso>",
    "**Alternativas que descarté**\n<cada opción, y por qué no>",
    "**Cómo verificarlo**\n<comandos o consultas, y qué deben mostrar>",
  ],
};

/** The sections are left for the draft's author to fill: only it knows its reasons. */
export function rewrite(draft: string, mode: ExpertiseResult["mode"], domain: string | null): string | null {
  if (mode === "normal") return null;
  const { hint, hypothesis, sections } = isSpanish(draft) ? SPANISH : ENGLISH;
  const text = maskSecrets(draft).trimEnd();
  const area = domain === null ? "default" : printable(shorten(domain, 80));
  if (mode === "warn") return `${text}\n\n> [CALIBRATION: low-area — ${area}] ${hint}`;
  const banner = mode === "abstention-banner" ? [`> ${hypothesis}`] : [];
  return [...banner, text, "---", `[CALIBRATION: blind-area — ${area}]`, ...sections].join("\n\n");
}

function isSpanish(draft: string): boolean {
  const words = wordsOf(draft.slice(0, 4000));
  const count = (common: RegExp): number => words.filter((word) => common.test(word)).length;
  return count(/^(?:el|la|los|las|de|que|es|en|para|con|una?)$/) > count(/^(?:the|of|that|is|in|to|for|with|and)$/);
}
