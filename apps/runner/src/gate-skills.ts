import path from "node:path";
import { blocks, counted, ProofmarkError, shorten } from "@proofmark/core";
import { buildManifest, check, judge, MAX_DRAFT_BYTES } from "@proofmark/gate";
import {
  recordCall,
  refusalOf,
  runSessionOf,
  type SkillContext,
  type SkillOutcome,
  type SkillResult,
} from "@proofmark/verification";
import * as z from "zod";

interface Place {
  repo: string;
  signal: AbortSignal;
}

const word = z.string().min(1).optional();
const flag = z.boolean().optional();
const draft = z
  .string()
  .refine((text) => Buffer.byteLength(text) <= MAX_DRAFT_BYTES, "it is larger than 1 MiB")
  .optional();

/** Strict, since a misspelt key would get a verdict on something else. The IDs that other skills take are let through. */
const anySkill = z.strictObject({ okrId: word, runId: word });
const checkInput = anySkill.extend({ base: word, head: word, staged: flag, static: flag, session: word, asOf: word });
const manifestInput = checkInput.extend({
  state: word,
  out: word,
  skillsRoots: z.array(z.string().min(1)).default([]),
});
const judgeInput = anySkill
  .extend({ text: draft, command: draft })
  .refine(({ text, command }) => (text === undefined) !== (command === undefined), "give either text or command");

function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => [...issue.path, issue.message].join(": "));
  throw new ProofmarkError("BAD_INPUT", `${shorten(faults.join("; "), 400)}.`, { help: "Correct the JSON on stdin." });
}

async function checkSkill(input: unknown, place: Place): Promise<SkillOutcome> {
  const report = await check({ ...parse(checkInput, input), ...place });
  const blocking = report.findings.filter(blocks).length;
  const reason = `blocked: ${counted(blocking, "blocking finding")}`;
  return {
    result: report.verdict === "pass" ? { ok: true, ...report } : { ok: false, reason, ...report },
    recorded: {
      verdict: report.verdict,
      files: report.files.length,
      findings: report.findings.length,
      blocking,
      checks_passed: report.checks.filter(({ status }) => status === "passed").length,
      checks: report.checks.length,
      not_measured: report.notMeasured.length,
    },
  };
}

async function manifestSkill(input: unknown, place: Place): Promise<SkillOutcome> {
  const { state, out, skillsRoots, ...options } = parse(manifestInput, input);
  const inRepo = (file: string) => path.resolve(place.repo, file);
  const manifest = await buildManifest({
    ...options,
    ...place,
    state: state && inRepo(state),
    out: out && inRepo(out),
    skillsRoots: skillsRoots.map(inRepo),
  });
  return {
    result: { ok: true, ...manifest },
    recorded: {
      files: manifest.files.length,
      rules_selected: manifest.selectedRuleIds.length,
      coverage_gaps: manifest.coverageGaps.length,
      findings: manifest.findings.length,
    },
  };
}

async function judgeSkill(input: unknown, place: Place): Promise<SkillOutcome> {
  const { text, command } = parse(judgeInput, input);
  const ruling = await judge({ ...place, text: command ?? text ?? "", isCommand: command !== undefined, model: false });
  const reason = "veto: see `judges` for the cause";
  return {
    result: ruling.verdict === "VETO" ? { ok: false, reason, ...ruling } : { ok: true, ...ruling },
    recorded: {
      verdict: ruling.verdict,
      judges: ruling.judges.length,
      not_measured: ruling.notMeasured.length,
    },
  };
}

const GATE_SKILLS = { check: checkSkill, manifest: manifestSkill, judge: judgeSkill };

/** An error can quote the input or the project's files, so only its prefix is recorded. */
function failureOf(error: unknown): SkillOutcome {
  const result = refusalOf(error);
  return { result, recorded: { reason: result.reason.split(":")[0] } };
}

/** Lets the gate end the project's commands and remove its temporary files. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    const reason = new ProofmarkError("INTERRUPTED", `The call got ${name}.`, { help: "Call the skill again." });
    process.once(name, () => controller.abort(reason));
  }
  return controller.signal;
}

export async function runGateSkill(
  skill: keyof typeof GATE_SKILLS,
  input: unknown,
  context: SkillContext,
): Promise<SkillResult> {
  try {
    const [session, startedAt] = [runSessionOf(process.env, context), Date.now()];
    // Outside the chain's lock: the project's checks can take minutes.
    const outcome = await GATE_SKILLS[skill](input, { repo: context.roots.repo, signal: interruption() }).catch(
      failureOf,
    );
    return session ? await recordCall(session, { skill, startedAt }, async () => outcome) : outcome.result;
  } catch (error) {
    return refusalOf(error);
  }
}
