import { counted, printable, SEVERITIES } from "@proofmark/core";
import type { Report } from "../report";
import { type AcceptCommandOptions, acceptCommandIn } from "./accept-command";
import { anchorsIn, byUrgency, type Failure, failureSentence, inert, oneLine, shownSeverity } from "./forge";
import { formatText } from "./report";
import { verdictParagraph } from "./verdict";

const LEVELS = { blocking: "error", important: "warning", suggestion: "notice" } as const;

/** GitHub drops all but ten of a level in a step, which also keeps a step under a job's fifty. The verdict is a notice. */
const ROOM = { blocking: 10, important: 10, suggestion: 9 } as const;

/** Workflow commands that annotate the open findings, one that gives the verdict, and then the text report. */
export function formatGithub(report: Report, { acceptFlags }: AcceptCommandOptions = {}): string {
  const open = byUrgency(report.findings).filter(({ excusedBy }) => !excusedBy);
  const anchorOf = anchorsIn(report);
  const annotations = SEVERITIES.flatMap((severity) =>
    open
      .filter((finding) => shownSeverity(finding, report) === severity)
      .slice(0, ROOM[severity])
      .map((finding) => {
        const { path, line, note } = anchorOf(finding);
        // A path that cannot be printed as it is would name another file, so the message carries it.
        const isPlain = inert(printable(path)) === path;
        const accept = acceptCommandIn(report, finding, { acceptFlags });
        const message = [
          `${isPlain ? "" : `${oneLine(path, 300)}:${finding.line}: `}${oneLine(finding.message, 1500)}${note}`,
          `help: ${oneLine(finding.help, 1000)}`,
          accept && `if intended: ${printable(accept)}`,
        ];
        const properties = { ...(isPlain && { file: path, line }), title: `Proofmark ${finding.kind}` };
        return command(LEVELS[severity], properties, message.filter(Boolean).join("\n"));
      }),
  );
  const hidden = open.length - annotations.length;
  const leftOut = hidden > 0 ? ` Left out of the annotations, for GitHub's limit: ${counted(hidden, "finding")}.` : "";
  const verdict = command("notice", { title: "Proofmark" }, verdictParagraph(report) + leftOut);
  return `${annotations.join("")}${verdict}\n${formatText(report, { acceptFlags })}`;
}

export function githubFailure(failure: Failure): string {
  return command("error", { title: "Proofmark" }, failureSentence(failure));
}

function command(level: string, properties: Record<string, string | number | undefined>, message: string): string {
  const pairs = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${String(value).replace(/[%\r\n:,]/g, (char) => encodeURIComponent(char))}`,
  );
  return `::${level} ${pairs.join(",")}::${inert(message).replace(/[%\r\n]/g, (char) => encodeURIComponent(char))}\n`;
}
