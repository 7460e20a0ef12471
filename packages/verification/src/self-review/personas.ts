interface PersonaSettings {
  /** Printed only where there is one. An `implementation` persona reads the code's repository, and no OKR. */
  phase?: "what" | "implementation";
  pack: string;
}

export type Persona = `${"" | "code-" | "impl-"}${"architect" | "security"}`;

export const PERSONAS: Readonly<Record<Persona, PersonaSettings>> = {
  architect: { pack: ".caterpillar/prompts/prd/architecture-review.md" },
  security: { pack: ".caterpillar/prompts/prd/security-review.md" },
  "code-architect": { phase: "what", pack: ".caterpillar/prompts/code-design/architecture-review.md" },
  "code-security": { phase: "what", pack: ".caterpillar/prompts/code-design/security-review.md" },
  "impl-architect": { phase: "implementation", pack: ".cheshire/prompts/implementation/architect-review.md" },
  "impl-security": { phase: "implementation", pack: ".cheshire/prompts/implementation/security-review.md" },
};
