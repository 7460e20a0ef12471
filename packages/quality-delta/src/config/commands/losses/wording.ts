import type { Weakening } from "../../reader";
import type { Check, Task } from "../model";
import { quoted } from "../sources/values";

export function weakening(task: Task, line: number, value: string, sentence: string, blocks: boolean): Weakening {
  const message = sentence.charAt(0).toUpperCase() + sentence.slice(1);
  return { file: task.file, line, setting: task.label, value, message, blocks };
}

/** The tool's name, or for a script that could not be followed, the call as it is written. */
export function nameOf({ opaque, tool, origin }: Check): string {
  return quoted(
    opaque
      ? origin.command.words
          .slice(0, 3)
          .join(" ")
          .replace(/^uses: /, "")
      : tool,
  );
}
