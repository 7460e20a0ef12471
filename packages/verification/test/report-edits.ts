import { sha256 } from "@proofmark/core";
import { DOMAINS, type Domain } from "../src/config";
import type { ReportProblem } from "../src/report/problem";
import type { VerificationReport } from "../src/report/schema";
import type { validateVerificationReport } from "../src/report/validate";
import { ESCALATION, finding, READ } from "./report-fixtures";

export type Context = Parameters<typeof validateVerificationReport>[1];
export type Edit = (report: VerificationReport, context: Context) => unknown;
export type Case = [name: string, domains: readonly Domain[], edit: Edit];
export type Broken = [severity: ReportProblem["severity"], ...Case];

export const [ALL, RESEARCH, CODE, DESIGN] = [DOMAINS, ["research"], ["implementation"], ["design"]] as const;

export const set =
  (changes: Partial<VerificationReport>): Edit =>
  (report) =>
    Object.assign(report, changes);
export const all =
  (...edits: Edit[]): Edit =>
  (report, context) =>
    edits.map((edit) => edit(report, context));
export const given =
  (changes: Partial<Context>): Edit =>
  (_, context) =>
    Object.assign(context, changes);
export const critic =
  (changes: object): Edit =>
  (report) =>
    Object.assign(report.critic, changes);
export const generator =
  (changes: object): Edit =>
  (report) =>
    Object.assign(report.generator, changes);
export const section =
  (changes: object): Edit =>
  (report) =>
    Object.assign(report[report.domain] ?? {}, changes);
export const claim =
  (changes: object): Edit =>
  (report) =>
    Object.assign(report.research?.claims[0] ?? {}, changes);
export const citing = (sources: string[], retrieved = READ) =>
  set({ findings: [finding("LOW", { sources, retrieved })] });
export const artifact =
  (change: (text: string) => string): Edit =>
  (report, context) => {
    const text = change(context.artifact?.text ?? "");
    report.artifact = { path: "docs/artifact.md", sha256: sha256(text) };
    context.artifact = { ...report.artifact, text };
  };
export const replacing = (old: string, text: string) => artifact((adr) => adr.replace(old, text));
export const changesRequested = set({ verdict: "REQUEST CHANGES", findings: [finding("HIGH")] });
export const escalated = all(changesRequested, set({ verdict: "ESCALATE", round: 2, escalation: ESCALATION }));
export const differing = (severity: string) =>
  section({ differences: [{ test: "evicts", generator: "ok", critic: "threw", severity }] });
export const onPrivacy = set({ topic: "Consent under the GDPR" });
