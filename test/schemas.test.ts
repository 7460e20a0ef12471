import { manifestSchema, reviewSchema, triageSchema } from "@proofmark/conformance";
import { acceptanceSchema, policySchema, replaySchema, reportSchema } from "@proofmark/gate";
import { registryFileSchema } from "@proofmark/registry-discovery";
import { verificationReportSchema, verificationSchema } from "@proofmark/verification";
import { filesUnder } from "@test/workspace";
import { expect, it } from "vitest";
import * as z from "zod";

const SCHEMAS = {
  "schemas/acceptance.schema.json": acceptanceSchema,
  "schemas/criteria-manifest.schema.json": manifestSchema,
  "schemas/policy.schema.json": policySchema,
  "schemas/registry.schema.json": registryFileSchema,
  "schemas/replay.schema.json": replaySchema,
  "schemas/report.schema.json": reportSchema,
  "schemas/review.schema.json": reviewSchema,
  "schemas/triage.schema.json": triageSchema,
  "schemas/verification-report.schema.json": verificationReportSchema,
  "schemas/verification.schema.json": verificationSchema,
};

it.each(Object.keys(SCHEMAS))("%s is fresh (`pnpm schemas` rewrites it)", async (file) => {
  // As input, so that defaults are optional, and so that a reader of today's reports accepts tomorrow's added keys.
  const generated = z.toJSONSchema(SCHEMAS[file], { io: "input", target: "draft-7" });
  await expect(`${JSON.stringify(generated, null, 2)}\n`).toMatchFileSnapshot(`../${file}`);
});

it("holds no schema that nothing generates", () => {
  expect(filesUnder("schemas", ".json").sort()).toEqual(Object.keys(SCHEMAS));
});
