import { posix } from "node:path";
import { groupBy, ProofmarkError, shorten } from "@proofmark/core";
import type * as z from "zod";
import { readAdr } from "../report/adr/read";
import type { VerificationReport } from "../report/schema";
import { formOf, readJson, revisionSchema } from "./answer";
import { askUntilValid, type Said, type Seat, type Spent } from "./ask";
import { type Document, openDocument } from "./document";
import { generatorPrompt } from "./prompt";
import type { Task } from "./task";

type Edit = z.output<typeof revisionSchema>["edits"][number];

export interface Revision {
  files: { path: string; document: Document; text: string }[];
  position: string;
  tools: string[];
}

interface ReviseInput {
  task: Task;
  report: VerificationReport;
  generator: Seat;
  root: string;
  /** Beside the artifact. */
  mayEdit(path: string): boolean;
  spent: Spent;
  signal?: AbortSignal | undefined;
}

/** The Generator only reads, and answers with edits. So none is made unless all of them are allowed and fit. */
export function askForRevision({
  task,
  report,
  generator,
  root,
  mayEdit,
  spent,
  signal,
}: ReviseInput): Promise<Revision> {
  async function revised(path: string, edits: readonly Edit[]): Promise<Revision["files"][number] | string> {
    if (path !== task.artifact.path && !mayEdit(path)) return `You may not edit ${path}.`;
    const document = openDocument(root, path);
    let { text } = document;
    for (const { find, replace } of edits) {
      const parts = find === "" ? [] : text.split(find);
      if (parts.length !== 2) return `"${shorten(find, 80)}" does not stand exactly once in ${path}.`;
      text = parts.join(replace);
    }
    const countIn = async (adr: string) => (task.domain === "design" ? (await readAdr(adr)).counterProposals : 0);
    if ((await countIn(text)) < (await countIn(document.text))) return "A counter-proposal stays in the record.";
    return { path, document, text };
  }

  async function judge({ text, tools = [] }: Said): Promise<Revision | string[]> {
    const answer = readJson(revisionSchema, text, "edits");
    if (Array.isArray(answer)) return answer;
    const byFile = [...groupBy(answer.edits, ({ path }) => posix.normalize(path))];
    const results = await Promise.all(byFile.map(([path, edits]) => revised(path, edits).catch(asProblem)));
    const problems = results.filter((result) => typeof result === "string");
    if (problems.length > 0) return problems;
    return {
      files: results.filter((result) => typeof result !== "string"),
      position: shorten(answer.position, 2000),
      tools,
    };
  }

  const request = { prompt: generatorPrompt(task, report), schema: formOf(revisionSchema), cwd: root, signal };
  return askUntilValid("Generator", generator, request, spent, judge);
}

function asProblem(error: unknown): string {
  if (error instanceof ProofmarkError) return error.message;
  throw error;
}
