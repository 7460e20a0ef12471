import { type Ask, answered, failed } from "./answer";
import { askProgram, endingOf, type Program } from "./program";

export const askCommand: Ask = (request, { command = [], model }, env) => {
  const launch: Program["launch"] = (put) => ({
    variables: {
      PROOFMARK_SCHEMA: request.schema && put("schema.json", JSON.stringify(request.schema)),
      PROOFMARK_MODEL: model,
      PROOFMARK_MAY_EDIT: request.mayEdit ? "1" : undefined,
      PROOFMARK_MAY_FETCH: request.mayFetch === true ? "1" : request.mayFetch || undefined,
    },
  });
  const read: Program["read"] = (result) =>
    result.exitCode === 0 ? answered(result.stdout) : failed("error", endingOf(result));
  return askProgram({ command, launch, read }, request, env);
};
