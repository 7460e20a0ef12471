import { type FileSource, type NotMeasured, ProofmarkError } from "@proofmark/core";
import { type Discovery, discoverRegistries } from "@proofmark/registry-discovery";
import { templatesOf } from "../rules/markers";
import { rootLabel, rootsFor, type Surroundings } from "../rules/roots";
import { type ConfigFile, parseConfig } from "./parse-config";
import { type Config, defaultConfig, POLICY_FILE } from "./schema";

/** The policy as one tree has it. */
export interface Policy {
  /** Undefined when there is no config file, or when it is broken. */
  file: ConfigFile | undefined;
  config: Config;
  discovery: Discovery;
  /** Why the config or a registry could not be read. */
  problems: ProofmarkError[];
  notMeasured: NotMeasured[];
}

const MISNAMED = /^\.?proofmark\.ya?ml$/i;

export async function readPolicy(source: FileSource, surroundings: Surroundings): Promise<Policy> {
  const { file, problems, notMeasured } = await readConfig(source);
  const config = file?.config ?? defaultConfig();
  const discovery = await discoverRegistries(await rootsFor(source, config.skillsRoots, surroundings));
  const named = config.skillsRoots.map(rootLabel);
  const missing = discovery.rootsSearched.filter(({ path, existed }) => !existed && named.includes(path));
  return {
    file,
    config,
    discovery,
    problems: [...problems, ...discovery.problems, ...templatesOf(discovery.registries).problems],
    notMeasured: [
      ...notMeasured,
      ...missing.map(({ path }) => ({ what: path, reason: "a skills root that does not exist" })),
    ],
  };
}

async function readConfig(source: FileSource): Promise<Pick<Policy, "file" | "problems" | "notMeasured">> {
  const entries = (await source.list("")) ?? [];
  const notMeasured = entries
    .filter(({ name }) => name !== POLICY_FILE && MISNAMED.test(name))
    .map(({ name }) => ({ what: name, reason: `not read: the policy's name is ${POLICY_FILE}` }));
  const entry = entries.find(({ name }) => name === POLICY_FILE);
  try {
    if (entry && entry.kind !== "file") {
      throw new ProofmarkError("POLICY_INVALID", `${POLICY_FILE} is a ${entry.kind}.`, {
        help: "Make it a regular file, so that an edit to the policy shows as an edit to this path.",
      });
    }
    const bytes = entry && (await source.read(POLICY_FILE));
    return { file: bytes && parseConfig(bytes), problems: [], notMeasured };
  } catch (error) {
    const isBadFile = error instanceof ProofmarkError && ["POLICY_INVALID", "FILE_TOO_LARGE"].includes(error.code);
    if (!isBadFile) throw error;
    return { file: undefined, problems: [error], notMeasured };
  }
}
