import { type FileSource, type NotMeasured, ProofmarkError } from "@proofmark/core";
import { type Discovery, discoverRegistries } from "@proofmark/registry-discovery";
import { CONFIG_FILE, type VerificationConfig, verificationSchema, withoutConfigFile } from "@proofmark/verification";
import type * as z from "zod";
import { templatesOf } from "../rules/markers";
import { rootLabel, rootsFor, type Surroundings } from "../rules/roots";
import type { Fault } from "./fault";
import { type ConfigFile, faultsInPolicy, faultsInVerification, parseConfig } from "./parse-config";
import { QUALITY_FILE, qualityIdOf, qualitySchema, withQuality } from "./quality-json";
import { type Config, defaultConfig, POLICY_FILE, policySchema } from "./schema";
import { unreadConfigs } from "./unread";

/** The policy as one tree has it. */
export interface Policy {
  /** The config files that are there and not broken. */
  files: ConfigFile[];
  config: Config;
  discovery: Discovery;
  verification: VerificationConfig;
  /** Undefined when there is none, or it is broken. */
  verificationFile?: ConfigFile<VerificationConfig> | undefined;
  /** Why the config or a registry could not be read. */
  problems: ProofmarkError[];
  /** Config files under a name, or behind a link, that is not read. They are in `notMeasured` too. */
  unread: NotMeasured[];
  notMeasured: NotMeasured[];
}

export async function readPolicy(source: FileSource, surroundings: Surroundings): Promise<Policy> {
  const { files, problems } = await readConfigs(source);
  const unread = await unreadConfigs(source);
  const configIn = (name: string) => files.find(({ path }) => path === name)?.config ?? defaultConfig();
  const config = withQuality(configIn(POLICY_FILE), configIn(QUALITY_FILE));
  const discovery = await discoverRegistries(await rootsFor(source, config.skillsRoots, surroundings));
  const named = config.skillsRoots.map(rootLabel);
  const missing = discovery.rootsSearched.filter(({ path, existed }) => !existed && named.includes(path));
  const read = await readConfig(source, CONFIG_FILE, verificationSchema, faultsInVerification);
  const [verificationFile, broken] = read instanceof ProofmarkError ? [undefined, [read]] : [read, []];
  return {
    files,
    config,
    discovery,
    verification: verificationFile?.config ?? withoutConfigFile(),
    verificationFile,
    unread,
    problems: [...problems, ...broken, ...discovery.problems, ...templatesOf(discovery.registries).problems],
    notMeasured: [
      ...unread,
      ...missing.map(({ path }) => ({ what: path, reason: "a skills root that does not exist" })),
    ],
  };
}

async function readConfigs(source: FileSource): Promise<Pick<Policy, "files" | "problems">> {
  const found = [
    await readConfig(source, POLICY_FILE, policySchema, faultsInPolicy),
    await readConfig(source, QUALITY_FILE, qualitySchema, faultsInPolicy),
  ];
  return {
    files: found.filter((one): one is ConfigFile => one !== undefined && !(one instanceof ProofmarkError)),
    problems: found.filter((one) => one instanceof ProofmarkError),
  };
}

async function readConfig<Settings>(
  source: FileSource,
  file: string,
  schema: z.ZodType<Settings>,
  faultsIn: (settings: Settings) => Fault[],
): Promise<ConfigFile<Settings> | ProofmarkError | undefined> {
  const slash = file.lastIndexOf("/");
  const entry = (await source.list(file.slice(0, Math.max(0, slash))))?.find(
    ({ name }) => name === file.slice(slash + 1),
  );
  if (entry && entry.kind !== "file") {
    return new ProofmarkError("POLICY_INVALID", `${file} is a ${entry.kind}.`, {
      help: "Make it a regular file, so that an edit to the policy shows as an edit to this path.",
    });
  }
  try {
    const bytes = entry && (await source.read(file));
    return bytes && parseConfig(bytes, file, schema, faultsIn);
  } catch (error) {
    if (error instanceof ProofmarkError && ["POLICY_INVALID", "FILE_TOO_LARGE"].includes(error.code)) return error;
    throw error;
  }
}

/** Where a check is declared. */
export function placeOfCheck(files: readonly ConfigFile[], id: string): { path: string; line: number } | undefined {
  for (const { path, config, lineOf } of files) {
    const at = config.checks.findIndex(
      (check) => check.id === id || (path === QUALITY_FILE && qualityIdOf(check.id) === id),
    );
    if (at >= 0) return { path, line: lineOf(["checks", at]) };
  }
  return undefined;
}
