import { parseSarif, type SarifLog } from "../../sarif";
import { type Adapter, type Job, type Lint, sameName, switchedOff, unparsed } from "../adapter";
import { failure, inBatches } from "../job";

const FILES = "{files}";

/** Any command that prints SARIF on stdout. It runs at the root, and naming it is all its wiring. */
export function sarifCommand([program = "", ...args]: readonly string[]): Adapter {
  return {
    programs: [program],
    wiring: "its command",
    reads: /./,
    needsInstalled: true,
    homeOf: async () => "",
    lint: async (job) => lintOf(await logsOf(job, args)),
  };
}

async function logsOf(job: Job, args: string[]): Promise<SarifLog[]> {
  const files = job.files.map((file) => (/^[-@]/.test(file) ? `./${file}` : file));
  const logs: SarifLog[] = [];
  for (const batch of args.includes(FILES) ? inBatches(files) : [[]]) {
    const run = await job.start(
      args.flatMap((word) => (word === FILES ? batch : word)),
      { accept: "any" },
    );
    if (!run.stdout.trim()) throw failure(run, "printed no SARIF");
    const log = parseSarif(run.stdout, "its output", job.root);
    const fatal = log.failures.find(({ path }) => path === undefined);
    if (fatal) throw failure({ ...run, output: fatal.message });
    // Tools differ in the code that means "found something", but none means it with nothing found.
    if (run.exitCode !== 0 && log.results.length + log.failures.length === 0) throw failure(run, "reported nothing");
    logs.push(log);
  }
  return logs;
}

function lintOf(logs: SarifLog[]): Lint {
  const results = logs.flatMap((log) => log.results);
  const rules = logs.flatMap((log) => log.rules);
  const failures = logs.flatMap((log) => log.failures);
  const fired = new Set(results.flatMap(({ ruleId }) => ruleId ?? []));
  const names = new Map(rules.map(({ id, name }) => [id, name ?? id]));
  const covers = (wanted: string, id: string) => sameName(wanted, id) || sameName(wanted, names.get(id) ?? id);
  const listsQuietRules = rules.some(({ id }) => !fired.has(id));
  return {
    diagnostics: results.flatMap(({ ruleId, path, line = 0, message, suppressed }) =>
      ruleId && path && !suppressed ? { rule: ruleId, path, line, message } : [],
    ),
    covers,
    gap(file, wanted) {
      const fault = failures.find(({ path }) => path === file);
      if (fault) return unparsed("the command", fault.message);
      if ([...fired].some((id) => covers(wanted, id))) return undefined;
      const declared = rules.find(({ id }) => covers(wanted, id));
      if (declared?.enabled) return undefined;
      if (listsQuietRules) return switchedOff(wanted);
      return { cause: "unmapped", reason: `its SARIF does not say whether ${wanted} is switched on` };
    },
  };
}
