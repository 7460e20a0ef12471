import { ProofmarkError, printable } from "@proofmark/core";

export type Refuse = (cause: string, help: string, line?: number) => never;

export function refusing(file: string): Refuse {
  return (cause, help, line) => {
    const place = printable(line === undefined ? file : `${file}:${line}`);
    throw new ProofmarkError("REPORT_INVALID", `Cannot read the report ${place}: ${cause}.`, { help });
  };
}
