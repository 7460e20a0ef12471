import { reviewerSchema } from "@proofmark/hosts";
import { bindingSchema } from "@proofmark/tribunal";
import * as z from "zod";

const names = z.array(z.string().min(1));

export const tribunalSchema = z.strictObject({
  bind: z.array(bindingSchema).default([]).describe("Says what a written rule forbids, where its wording does not."),
  protectedBranches: names
    .optional()
    .describe("For a rule that names none. Default: main, master and the default branch."),
  specs: names.default([]).describe("Folders that hold specs, for a rule against working without an approved one."),
  memory: names.optional().describe("Folders of memory files, in place of the usual ones. `~` is the home."),
  profile: z.string().min(1).optional().describe("The expertise profile, in place of the active user's."),
  model: reviewerSchema.optional().describe("Asked by `proofmark judge` about the rules that no detector covers."),
});
