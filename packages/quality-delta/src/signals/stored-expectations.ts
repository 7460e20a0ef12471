import { counted } from "@proofmark/core";
import { pathOf } from "@proofmark/diff-census";
import { editedRows } from "../tests/rows";
import { CONFIRM_EXPECTATION } from "./assertions";
import { at, called, contrast, type Evidence, type Observation, type Signal } from "./signal";

/** `expectation-changed` for snapshots and table rows. Beside a change of source such edits are routine, and quiet. */
export const storedExpectations: Signal = async (evidence) => {
  const observations = [...(await snapshots(evidence)), ...rows(evidence)];
  return observations.length === 0 || (await evidence.subjects.anyChanged()) ? [] : observations;
};

async function snapshots({ change, tests, versions }: Evidence): Promise<Observation[]> {
  const rewritten = change.files.filter(
    ({ role, status, added, deleted, binary }) =>
      role === "snapshot" && status === "modified" && (binary || (added > 0 && deleted > 0)),
  );
  // Tests that do something else now rightly record something else.
  const testsChanged =
    tests.added.length + tests.gone.length > 0 ||
    tests.pairs.some(({ before, after }) => before.unit.digest !== after.unit.digest || before.title !== after.title);
  const observations: Observation[] = [];
  for (const file of rewritten) {
    versions.judged.add(file);
    const { added, deleted } = file.binary ? { added: [], deleted: [] } : await change.lines(file);
    const [was, is] = [deleted, added].map((lines) =>
      lines
        .map(({ text }) => text)
        .join("")
        .replace(/\s/g, ""),
    );
    if (!file.binary && was === is) continue;
    observations.push({
      kind: "expectation-changed",
      severity: testsChanged ? "suggestion" : "important",
      path: pathOf(file),
      line: added[0]?.line ?? 1,
      excerpt: added[0]?.text ?? "",
      subject: "snapshot",
      value: is ?? "",
      message: `a snapshot was rewritten${file.binary ? "" : ` (${counted(added.length, "line")})`}, though no source changed`,
      help: CONFIRM_EXPECTATION,
    });
  }
  return observations;
}

function rows({ tests }: Evidence): Observation[] {
  const seen = new Set<string>();
  return tests.pairs.flatMap((pair) =>
    editedRows(pair)
      .slice(0, 1)
      .flatMap(([before, after]): Observation[] => {
        const place = `${pair.after.version.path}:${after.line}`;
        // Several tests may run over one table.
        if (seen.has(place)) return [];
        seen.add(place);
        return [
          {
            kind: "expectation-changed",
            severity: "important",
            ...at(pair.after.version, after.line),
            subject: pair.after.title,
            value: after.key,
            message: `in the table of ${called(pair.after)}, ${contrast(before, after)}, though no source changed`,
            help: CONFIRM_EXPECTATION,
          },
        ];
      }),
  );
}
