import { type Finding, groupBy, type NotMeasured } from "@proofmark/core";
import { type Change, type ChangedFile, pathOf } from "@proofmark/diff-census";
import { applyExceptions, auditMarkers, type Marker } from "@proofmark/exception-scanner";
import type { QualityDelta } from "@proofmark/quality-delta";
import {
  findModuleGuides,
  type ModuleGuide,
  type Registry,
  type ScopedFile,
  type Selection,
  selectRules,
} from "@proofmark/registry-discovery";
import { changedText } from "./changed-text";
import { uncoveredDebt } from "./lost-cover";
import { isAudited, type MarkerRules, markersIn } from "./markers";
import { isScanned, scanFile } from "./scan";

interface Inputs {
  registries: readonly Registry[];
  markers: MarkerRules;
  signals?: Pick<QualityDelta, "findings" | "standing">;
}

export interface AppliedRules {
  selection: Selection;
  guides: ModuleGuide[];
  /** The signals, the scan rules' hits and the exception audit, with excuses applied. */
  findings: Finding[];
  /** Applies the same markers to findings that come later. */
  excuse(findings: readonly Finding[]): Finding[];
  markersAudited: number;
  notMeasured: NotMeasured[];
}

/** Everything that declared rules and exception markers say about a change. */
export async function applyRules(change: Change, inputs: Inputs): Promise<AppliedRules> {
  const { findings: signals = [], standing = [] } = inputs.signals ?? {};
  const selection = selectRules(inputs.registries, change.files.filter(({ newPath }) => newPath).map(scopedFile));
  const { markers, audited, hits, notMeasured } = await readFiles(change, selection, inputs);
  const guides = change.trees && (await findModuleGuides(change.trees.head, change.files.map(pathOf)));
  const raised = [...signals, ...uncoveredDebt(standing, markers), ...hits];
  const excuse = (findings: readonly Finding[]) =>
    applyExceptions(findings, [...markers.head.values()].flat(), inputs.markers);
  return {
    selection,
    excuse,
    guides: guides?.guides ?? [],
    findings: [...excuse(raised), ...auditMarkers(audited, inputs.markers)],
    markersAudited: audited.length,
    notMeasured: [...notMeasured, ...(guides?.notMeasured ?? [])],
  };
}

export function scopedFile(file: ChangedFile): ScopedFile {
  return { path: pathOf(file), language: file.language, role: file.role };
}

/** One file at a time, so that a huge change is never in memory at once. */
async function readFiles(change: Change, { selected }: Selection, inputs: Inputs) {
  const scanned = selected.filter(({ rule }) => isScanned(rule));
  const scansByPath = groupBy(
    scanned.flatMap((rule) => rule.paths.map((path) => ({ path, rule }))),
    ({ path }) => path,
  );
  const indebted = new Set(inputs.signals?.standing.map(({ base }) => base.path));
  const markers = { base: new Map<string, Marker[]>(), head: new Map<string, Marker[]>() };
  const [audited, hits, notMeasured]: [Marker[][], Finding[][], NotMeasured[]] = [[], [], []];

  const read = async (file: ChangedFile, side: keyof typeof markers) => {
    const text = await changedText(change, file, side);
    const found = text ? await markersIn(text, inputs.markers) : [];
    if (text && found.length > 0) markers[side].set(text.path, found);
    return text;
  };
  for (const file of change.files) {
    const rules = (scansByPath.get(pathOf(file)) ?? []).map(({ rule }) => rule);
    if (rules.length > 0 || indebted.has(file.oldPath ?? "")) await read(file, "base");
    const head = rules.length > 0 || isAudited(file.role) ? await read(file, "head") : undefined;
    if (!head) continue;
    if (head.partial) notMeasured.push({ what: head.path, reason: head.partial });
    if (isAudited(file.role)) audited.push(markers.head.get(head.path) ?? []);
    if (rules.length > 0) hits.push(await scanFile(change, file, { head, rules, markers }));
  }
  return { markers, audited: audited.flat(), hits: hits.flat(), notMeasured };
}
