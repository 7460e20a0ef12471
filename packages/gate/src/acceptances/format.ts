import { decodeText, type Finding, ProofmarkError, parseYaml, shorten } from "@proofmark/core";
import * as z from "zod";

export const ACCEPTED_DIRECTORY = ".proofmark/accepted";
export const MAX_REASON_LENGTH = 1000;

export const acceptanceSchema = z
  .object({
    schemaVersion: z.literal(1).default(1),
    id: z.string().describe("The finding's id, in quotes."),
    reason: z.string().trim().min(1),
    kind: z.string().optional().describe("For the reader, as are the keys after it."),
    path: z.string().optional(),
    message: z.string().optional(),
    date: z.string().optional(),
  })
  .meta({ title: "Proofmark acceptance" });

export type Acceptance = z.output<typeof acceptanceSchema>;

export function isAcceptanceFile(path: string): boolean {
  return path.startsWith(`${ACCEPTED_DIRECTORY}/`) && /\.ya?ml$/i.test(path);
}

/** Every value is a JSON string, which YAML reads as the same text whatever it holds. */
export function serializeAcceptance({ id, kind, path, message }: Finding, reason: string, date: string): string {
  const fields = Object.entries({ id, kind, path, message, reason, date });
  const quoted = (value: string) =>
    JSON.stringify(value).replace(
      /[\x7f-\xa0\u2028\u2029]/g,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  return `schemaVersion: 1\n${fields.map(([key, value]) => `${key}: ${quoted(value)}\n`).join("")}`;
}

export function parseAcceptance(bytes: Uint8Array, file: string): Acceptance {
  const text = decodeText(bytes) ?? "";
  const { value, lineOf } = parseYaml(text, file, "ACCEPTANCE_INVALID");
  // Without its quotes, an id such as 12345678 or 1234e567 would be a number.
  const bare = /^id: *([0-9a-f]{8}) *$/im.exec(text)?.[1];
  const parsed = acceptanceSchema.safeParse(bare ? { ...(value as object), id: bare } : value);
  if (parsed.success) return { ...parsed.data, id: parsed.data.id.trim().toLowerCase() };
  const { path = [] } = parsed.error.issues[0] ?? {};
  const cause = path.length > 0 ? `\`${shorten(String(path[0]), 40)}\` is missing or wrong` : "it is not a map of keys";
  throw new ProofmarkError("ACCEPTANCE_INVALID", `Cannot read ${file}:${lineOf(path)}: ${cause}`, {
    help: "Delete it, and run `proofmark accept` again.",
  });
}
