import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";

/** Every process of one run inherits this variable, so that one which left its group and its parent can be found. */
export const RUN_VARIABLE = "PROOFMARK_RUN";

const IS_WINDOWS = process.platform === "win32";

export function signalGroup(leader: number, signal: NodeJS.Signals): void {
  if (!IS_WINDOWS) send(-leader, signal);
}

/** The leader's descendants, and on Linux whatever else carries the run's mark. */
export function processesOf(leader: number, mark: string): number[] {
  if (IS_WINDOWS) return [];
  const table = fs.existsSync("/proc/self/stat") ? tableFromProc(mark) : tableFromPs();
  const found = new Set([leader, ...table.filter(({ marked }) => marked).map(({ pid }) => pid)]);
  for (const ancestor of found) for (const { pid, parent } of table) if (parent === ancestor) found.add(pid);
  return [...found];
}

export function killTree(leader: number, members: readonly number[]): void {
  if (IS_WINDOWS) spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"], { windowsHide: true });
  signalGroup(leader, "SIGKILL");
  for (const pid of members) send(pid, "SIGKILL");
}

/** Reads the leader's id, and then a line that releases it. `$0` is the run's mark. */
const GUARD = `read leader && read _ && exit
[ -n "$leader" ] && kill -s KILL -- "-$leader"
for file in $(command -p grep -ls "$0" /proc/[0-9]*/environ); do
  pid=\${file#/proc/}; pid=\${pid%/environ}
  kill -s KILL -- "-$pid" || kill -s KILL "$pid"
done`;

/**
 * Ends a run if this process is killed outright: a shell waits on a pipe that only we hold open. The kill may come
 * before it is told the leader's id, so on Linux it also goes by the mark.
 */
export function startGuard(mark: string): { watch(leader: number): void; release(): void } {
  const guard = IS_WINDOWS
    ? undefined
    : spawn("/bin/sh", ["-c", GUARD, mark], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  guard?.on("error", () => {}).stdin.on("error", () => {});
  return {
    watch: (leader) => void guard?.stdin.write(`${leader}\n`),
    release: () => void guard?.stdin.end("\n\n"),
  };
}

interface Row {
  pid: number;
  parent: number;
  marked: boolean;
}

function tableFromProc(mark: string): Row[] {
  const read = (file: string): string => {
    try {
      return fs.readFileSync(file, "latin1");
    } catch {
      return "";
    }
  };
  return fs
    .readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      const stat = read(`/proc/${pid}/stat`);
      const [, , parent] = stat.slice(stat.lastIndexOf(")")).split(" ");
      return { pid: Number(pid), parent: Number(parent), marked: read(`/proc/${pid}/environ`).includes(mark) };
    });
}

function tableFromPs(): Row[] {
  const listing = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
  return [...listing.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => ({
    pid: Number(pid),
    parent: Number(parent),
    marked: false,
  }));
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}
