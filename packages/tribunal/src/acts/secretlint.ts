import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";

/** One rule lets a comment in the text switch the others off. */
const SCANNERS = rules
  .filter(({ meta }) => meta.type === "scanner")
  .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));

export async function knownSecrets(content: string): Promise<string[]> {
  const source = { content, filePath: "draft.txt", ext: ".txt", contentType: "text" } as const;
  const { messages } = await lintSource({ source, options: { config: { rules: SCANNERS }, noPhysicFilePath: true } });
  return messages.map(({ range: [from, to] }) => content.slice(from, to)).filter((value) => value.length >= 8);
}
