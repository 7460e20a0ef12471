import { ProofmarkError, printable } from "@proofmark/core";

export type Refuse = (cause: string, help: string, line?: number) => never;

export function refusing(file: string): Refuse {
  return (cause, help, line) => {
    const place = printable(line === undefined ? file : `${file}:${line}`);
    throw new ProofmarkError("REPORT_INVALID", `Cannot read the report ${place}: ${cause}.`, { help });
  };
}

/** For the document that a report is about, which is refused only past a limit. `what` is such as "the ADR". */
export function refusingArtifact(what: string): Refuse {
  return (cause, help, line) => {
    const place = line === undefined ? what : `${what} at line ${line}`;
    throw new ProofmarkError("FILE_TOO_LARGE", `Cannot read ${place}: ${cause}.`, { help });
  };
}
