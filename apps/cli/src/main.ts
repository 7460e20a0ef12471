#!/usr/bin/env node
import { reuseCompiledParts } from "../../hook/src/compiled-parts";
import { mustLeaveAlone } from "./installation";
import { progressOn } from "./progress";

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function wantsColor({ NO_COLOR, FORCE_COLOR, TERM }: NodeJS.ProcessEnv): boolean {
  if (NO_COLOR) return false;
  if (FORCE_COLOR !== undefined) return !["0", "false"].includes(FORCE_COLOR);
  return process.stdout.isTTY === true && TERM !== "dumb";
}

/** A reader that has left, such as `head`, changes nothing. Any other lost output must not look like a verdict. */
function onWriteError(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") return;
  process.exitCode = 2;
  process.stderr.write(`error[OUTPUT_FAILED]: ${error.message}\n`);
}

async function main(): Promise<void> {
  const argv = process.argv.slice(2);
  reuseCompiledParts(module, () => !mustLeaveAlone(__dirname, argv));
  process.stdout.on("error", onWriteError);
  process.stderr.on("error", () => {});

  const controller = new AbortController();
  const interrupt = (name: NodeJS.Signals) => controller.abort(name);
  for (const name of ENDING_SIGNALS) process.once(name, interrupt);
  // Holds if the event loop drains before there is an answer.
  process.exitCode = 2;
  const { signal } = controller;
  const progress = progressOn(process.stderr, process.env);
  const context = { color: wantsColor(process.env), signal, progress: progress.show };
  const { run } = argv[0] === "check" ? await import("./run-check") : await import("./run-any");
  const { exitCode, stdout, stderr } = await run(argv, context);
  progress.end();
  for (const name of ENDING_SIGNALS) process.off(name, interrupt);

  if (signal.aborted) {
    // Temporary files are gone by now; dying of the signal itself tells a calling shell to stop too.
    process.kill(process.pid, signal.reason);
    return;
  }
  // Never `process.exit`, which would cut output that a pipe has not taken yet.
  process.exitCode = exitCode;
  if (stdout) process.stdout.write(stdout);
  if (stderr) process.stderr.write(stderr);
}

void main();
