import { counted, groupBy, printable } from "@proofmark/core";
import type { Examination } from "./doctor";
import type { Plan } from "./plan";
import { nameIn } from "./record";

export function formatPlan({ root, changes, purge }: Plan): string {
  const shown = (file: string) => (nameIn(root, file).startsWith("..") ? file : nameIn(root, file));
  const rows = [
    ...changes.map(({ action, path, purpose }) => [action, shown(path), purpose] as const),
    ...purge.map((folder) => ["delete", `${shown(folder)}/`, "baselines, reports and recorded results"] as const),
  ];
  const width = Math.max(0, ...rows.map(([, name]) => name.length));
  return [`In ${root}:`, ...rows.map(([action, name, purpose]) => `  ${action} ${name.padEnd(width)}  ${purpose}`)]
    .map(printable)
    .join("\n");
}

export function formatExamination({ results }: Examination): string {
  const sections = [...groupBy(results, ({ subject }) => subject)].map(([subject, group]) =>
    [
      subject,
      ...group.flatMap(({ status, topic, message, fix }) => [
        `  ${status.padEnd(7)}  ${topic}: ${message}`,
        ...(fix ? [`           fix: ${fix}`] : []),
      ]),
    ]
      .map(printable)
      .join("\n"),
  );
  const count = (wanted: string) => counted(results.filter(({ status }) => status === wanted).length, wanted);
  return `${sections.join("\n")}\n\n${count("problem")}, ${count("warning")}.\n`;
}
