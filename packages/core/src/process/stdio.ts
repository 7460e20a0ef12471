import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { Socket } from "node:net";
import path from "node:path";
import { createScratch } from "../scratch";

/**
 * One real pipe for a child's stdout and stderr. Node's own "pipes" are sockets: a script cannot open `/dev/stdout` on
 * one, and in Codex's sandbox a Node child writes nothing to it. Undefined where no pipe can be made.
 */
export function openOutputPipe(): { writeEnd: number; reader: Socket } | undefined {
  if (process.platform === "win32") return undefined;
  const scratch = createScratch();
  try {
    const file = path.join(scratch.path, "output");
    if (spawnSync("/bin/sh", ["-c", 'command -p mkfifo "$0"', file], { stdio: "ignore" }).status !== 0)
      return undefined;
    const fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    return { writeEnd: fs.openSync(file, "w"), reader: new Socket({ fd, readable: true, writable: false }) };
  } finally {
    scratch.remove();
  }
}

/** A file, since a child that never reads a pipe, or one that waits for its end, would hang one side. */
export function openInput(text: string): number {
  const scratch = createScratch();
  try {
    const file = path.join(scratch.path, "input");
    fs.writeFileSync(file, text);
    return fs.openSync(file, "r");
  } finally {
    scratch.remove();
  }
}
