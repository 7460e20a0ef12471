import path from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, ProofmarkError, shorten } from "@proofmark/core";
import * as z from "zod";

export interface SarifResult {
  ruleId: string | undefined;
  level: string;
  /** With forward slashes; relative to `root` when it lies inside. */
  path: string | undefined;
  line: number | undefined;
  message: string;
  suppressed: boolean;
}

export interface SarifLog {
  results: SarifResult[];
  /** What the tool declares. Some tools declare only the rules that fired. */
  rules: { id: string; name: string | undefined; enabled: boolean }[];
  /** What the tool says it could not do, in one file or at all. */
  failures: { path: string | undefined; message: string }[];
  /** False when any run says that it did not succeed. */
  finished: boolean;
}

function logSchema() {
  const list = <T extends z.ZodType>(item: T) =>
    z
      .array(item)
      .nullish()
      .transform((items) => items ?? []);
  const word = z.string().nullish();
  const keyword = z.string().trim().toLowerCase().nullish();
  const index = z.number().nullish();
  const message = z.object({ text: word, markdown: word, id: word }).nullish();
  const artifact = z.object({ uri: word, uriBaseId: word, index });
  const region = z.object({ startLine: index }).nullish();
  const locations = list(
    z.object({ physicalLocation: z.object({ artifactLocation: artifact.nullish(), region }).nullish() }),
  );
  const configuration = z.object({ enabled: z.boolean().nullish(), level: keyword }).nullish();
  const reference = z.object({ id: word, index, toolComponent: z.object({ index }).nullish() }).nullish();
  const component = z.object({
    rules: list(z.object({ id: z.string(), name: word, defaultConfiguration: configuration })),
  });
  const notifications = list(z.object({ level: keyword, message, locations }));
  const invocation = z.object({
    executionSuccessful: z.boolean().nullish(),
    ruleConfigurationOverrides: list(z.object({ descriptor: reference, configuration })),
    toolExecutionNotifications: notifications,
    toolConfigurationNotifications: notifications,
  });
  const result = z.object({
    ruleId: word,
    ruleIndex: index,
    rule: reference,
    kind: keyword,
    level: keyword,
    baselineState: keyword,
    message,
    locations,
    suppressions: list(z.object({ status: keyword })),
  });
  const run = z.object({
    tool: z.object({ driver: component, extensions: list(component) }),
    results: z.array(result).nullish(),
    invocations: list(invocation),
    artifacts: list(z.object({ location: artifact.nullish() })),
    originalUriBaseIds: z.record(z.string(), artifact).nullish(),
  });
  return z.object({ runs: z.array(run).min(1) });
}

type Run = z.output<ReturnType<typeof logSchema>>["runs"][number];
type Result = NonNullable<Run["results"]>[number];

const NO_FAULT = new Set(["pass", "notapplicable", "informational"]);
const MAX_BASES = 10;

/** Reads a SARIF 2.1 log. `file` names it in an error. */
export function parseSarif(text: string, file: string, root?: string): SarifLog {
  const { runs } = decode(text, file);
  return {
    results: runs.flatMap((run) =>
      (run.results ?? [])
        .filter(({ kind, baselineState }) => !NO_FAULT.has(kind ?? "") && baselineState !== "absent")
        .map((result) => resultOf(result, run, root)),
    ),
    rules: runs.flatMap(rulesOf),
    failures: runs.flatMap((run) => failuresOf(run, root)),
    finished: runs.every(hasFinished),
  };
}

function decode(text: string, file: string): { runs: Run[] } {
  try {
    return logSchema().parse(JSON.parse(text.replace(/^\ufeff/, "")));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? `${issue.path.join(".")}: ${issue.message}` : messageOf(error);
    throw new ProofmarkError("SARIF_INVALID", `${file} is not SARIF: ${shorten(cause, 200)}`, {
      help: "Have the tool write one SARIF 2.1 log, and nothing else.",
    });
  }
}

function resultOf(result: Result, run: Run, root: string | undefined): SarifResult {
  const { driver, extensions } = run.tool;
  const { rules } = extensions[result.rule?.toolComponent?.index ?? -1] ?? driver;
  const id = result.ruleId ?? result.rule?.id;
  const byId = [rules, ...extensions.map((one) => one.rules)].map((list) => list.find((one) => one.id === id));
  const rule = byId.find(Boolean) ?? rules[result.ruleIndex ?? result.rule?.index ?? -1];
  const override = run.invocations
    .flatMap(({ ruleConfigurationOverrides }) => ruleConfigurationOverrides)
    .find(({ descriptor }) => rule && (descriptor?.id ?? driver.rules[descriptor?.index ?? -1]?.id) === rule.id);
  return {
    ruleId: id ?? rule?.id,
    level: result.level ?? override?.configuration?.level ?? rule?.defaultConfiguration?.level ?? "warning",
    path: pathOf(result.locations, run, root),
    line: result.locations[0]?.physicalLocation?.region?.startLine ?? undefined,
    message: result.message?.text ?? result.message?.markdown ?? result.message?.id ?? "",
    suppressed: result.suppressions.some(({ status }) => (status ?? "accepted") === "accepted"),
  };
}

function rulesOf({ tool, invocations }: Run): SarifLog["rules"] {
  const overrides = invocations.flatMap(({ ruleConfigurationOverrides }) => ruleConfigurationOverrides);
  return [tool.driver, ...tool.extensions]
    .flatMap(({ rules }) => rules)
    .map(({ id, name, defaultConfiguration }, index) => {
      const own = overrides.find(({ descriptor }) =>
        descriptor?.id ? descriptor.id === id : descriptor?.index === index,
      );
      return {
        id,
        name: name ?? undefined,
        enabled: own?.configuration?.enabled ?? defaultConfiguration?.enabled ?? true,
      };
    });
}

function failuresOf(run: Run, root: string | undefined): SarifLog["failures"] {
  const failures = run.invocations
    .flatMap((one) => [...one.toolExecutionNotifications, ...one.toolConfigurationNotifications])
    .filter(({ level }) => level === "error")
    .map(({ locations, message }) => ({ path: pathOf(locations, run, root), message: message?.text ?? "it failed" }));
  return !hasFinished(run) && failures.length === 0
    ? [{ path: undefined, message: "the run did not finish" }]
    : failures;
}

/** In SARIF, no list of results means that the tool did not get as far as looking. */
function hasFinished({ results, invocations }: Run): boolean {
  return Boolean(results) && invocations.every(({ executionSuccessful }) => executionSuccessful !== false);
}

function pathOf(locations: Result["locations"], run: Run, root: string | undefined): string | undefined {
  const given = locations[0]?.physicalLocation?.artifactLocation;
  const artifact = given?.uri ? given : run.artifacts[given?.index ?? -1]?.location;
  if (!artifact?.uri) return undefined;
  let { uri, uriBaseId } = artifact;
  for (let hops = 0; hops < MAX_BASES && uriBaseId && !/^(file:|\/)/i.test(uri); hops++) {
    const base = run.originalUriBaseIds?.[uriBaseId];
    if (base?.uri) uri = `${base.uri.replace(/\/$/, "")}/${uri}`;
    uriBaseId = base?.uriBaseId;
  }
  const file = decodeUri(uri);
  const inside = root && path.isAbsolute(file) ? path.relative(root, file) : file;
  return path.posix.normalize((inside.split(path.sep)[0] === ".." ? file : inside).replaceAll("\\", "/"));
}

function decodeUri(uri: string): string {
  try {
    return /^file:/i.test(uri) ? fileURLToPath(uri.replace(/[#?]/g, encodeURIComponent)) : decodeURIComponent(uri);
  } catch {
    // Some tools write a path where a URI belongs.
    return uri.replace(/^file:\/\//i, "");
  }
}
