import fs from "node:fs";
import path from "node:path";
import { CACHE_DIRECTORY } from "@proofmark/core";
import { describeProject } from "@proofmark/gate";
import { HOOK_POINTER, HOST_IDS, homeOf, LAUNCHER, MARKER, removeHooks, SETTINGS, textOfFile } from "@proofmark/hosts";
import { JOB_FILES } from "./ci/forges";
import { INCLUDE_MARK, PIPELINE_FILE, withoutInclude } from "./ci/include";
import { settingsFile } from "./draft";
import { NEW_SCRIPT, preCommitFile, withoutPreCommit } from "./git-hook";
import type { SetupOptions } from "./init";
import { type FileChange, type Plan, readExactly, writing } from "./plan";
import { refuseLinksOut } from "./project-file";
import { digestOf, nameIn, readRecord, recordFile } from "./record";
import { SKILL, SKILL_PATH } from "./skill";
import { STARTER_NAMES, STARTER_ROOTS, starterFiles } from "./starters";
import { VERIFICATION_FILE, verificationFiles } from "./verification";

const CHANGES_THE_POLICY = [
  "If these files were committed, `proofmark check` blocks their removal as `policy-changed`, and prints the ids.",
  'Before you remove the package, run `proofmark accept ID... --reason "WHY"`, and commit what it writes with the removal.',
];

/** What `init` added, and Proofmark's own state. Acceptances, and files that were edited since, stay. */
export async function planUninstall(options: SetupOptions = {}): Promise<Plan> {
  const { scope = "project", env = process.env } = options;
  const project = scope === "project" ? await describeProject(options) : undefined;
  const base = project?.root ?? homeOf(env);
  const record = readRecord(base);
  const notes: string[] = [];
  const deleting = (file: string, purpose: string): FileChange | undefined =>
    fs.existsSync(file) ? { path: file, action: "delete", purpose } : undefined;

  const settings = HOST_IDS.map((host) => {
    const file = settingsFile(host, scope, base, env);
    // Another tool's broken settings are no reason to stop.
    if (!textOfFile(file).includes(MARKER)) return undefined;
    const [name, purpose] = [nameIn(base, file), `the hooks for ${SETTINGS[host].name}`];
    const text = removeHooks(readExactly(file) ?? "", name, record.settings[name] ?? { containers: {} });
    const isEmpty = /^\s*\{\s*("version": 1\s*)?\}\s*$/.test(text);
    return isEmpty && !(name in record.settings) ? deleting(file, purpose) : writing(file, text, purpose);
  });

  // The record is committed, so it may say anything: it only ever confirms files that `init` is known to write.
  const skillRoots = [
    ...HOST_IDS.map((host) => path.join(base, SETTINGS[host].skillsRoot)),
    ...(project ? [] : [path.join(path.dirname(SETTINGS.claude.userFile(env)), "skills")]),
  ];
  const projectFiles = [
    "proofmark.yml",
    VERIFICATION_FILE,
    ...Object.values(JOB_FILES),
    ...verificationFiles(HOST_IDS).map(({ name }) => name),
  ];
  const wholeFiles = [
    ...new Set(skillRoots.map((root) => path.join(root, SKILL_PATH))),
    ...(project ? projectFiles.map((name) => path.join(base, name)) : []),
  ];
  const owned = wholeFiles.map((file) => {
    const [name, digest] = [nameIn(base, file), digestOf(textOfFile(file))];
    if (digest === record.files[name] || digest === digestOf(SKILL))
      return deleting(file, "unchanged since `init` wrote it");
    if (name in record.files && fs.existsSync(file))
      notes.push(`${name} was edited after \`init\` wrote it, and stays.`);
    return undefined;
  });

  // A starter goes whole or stays whole: an edited registry still needs the skill that declares it.
  const starters = (project ? STARTER_ROOTS : []).flatMap((root) =>
    STARTER_NAMES.flatMap((starter) => {
      const files = Object.keys(starterFiles(starter))
        .map((file) => path.join(base, root, file))
        .filter((file) => fs.existsSync(file));
      const edited = files.filter((file) => digestOf(textOfFile(file)) !== record.files[nameIn(base, file)]);
      const names = edited.map((file) => nameIn(base, file)).filter((name) => name in record.files);
      notes.push(...names.map((name) => `${name} was edited after \`init\` wrote it, and its skill stays.`));
      return edited.length > 0 ? [] : files.map((file) => deleting(file, "unchanged since `init` wrote it"));
    }),
  );

  // An edited job stays, and so does the line that runs it.
  const job = path.join(base, JOB_FILES.gitlab);
  const jobGoes = project && (!fs.existsSync(job) || owned.some((change) => change?.path === job));

  const jobFiles = Object.values(JOB_FILES).map((name) => path.join(base, name));
  if (owned.some((change) => change && jobFiles.includes(change.path)))
    notes.push("If the forge requires the CI job for a merge, lift that first, or every change will wait for it.");

  const launcher = path.join(base, LAUNCHER);
  const changes = [
    ...settings,
    ...owned,
    ...starters,
    jobGoes ? includeRemoval(path.join(base, PIPELINE_FILE), PIPELINE_FILE in record.files) : undefined,
    project && gitHookRemoval(preCommitFile(project.gitHooksDirectory)),
    deleting(launcher, "started the hook"),
    deleting(
      path.join(project?.sharedStateDirectory ?? path.dirname(launcher), HOOK_POINTER),
      "where the hook was on this machine",
    ),
    deleting(recordFile(base), "the record of what was added"),
  ].filter((change) => change !== undefined);
  if (project) refuseLinksOut(project, changes);
  const policyFiles = ["proofmark.yml", VERIFICATION_FILE, LAUNCHER].map((name) => path.join(base, name));
  const touchesPolicy =
    [...settings, ...starters].some(Boolean) || changes.some((one) => policyFiles.includes(one.path));
  if (project && touchesPolicy) notes.push(...CHANGES_THE_POLICY);
  const isOwn = (folder: string) => fs.existsSync(folder) && fs.realpathSync(folder) === folder;
  const purge =
    project && changes.length > 0 ? [project.stateDirectory, path.join(base, CACHE_DIRECTORY)].filter(isOwn) : [];
  const made = record.folders.map((folder) => path.join(base, folder));
  const tidy = [...made, path.dirname(launcher)].filter((folder) =>
    changes.some((change) => change.path.startsWith(folder + path.sep)),
  );
  return { root: base, changes, purge, tidy, notes };
}

function includeRemoval(file: string, wasMade: boolean): FileChange | undefined {
  if (!textOfFile(file).includes(INCLUDE_MARK)) return undefined;
  const [text, purpose] = [withoutInclude(readExactly(file) ?? ""), "included the CI job"];
  return wasMade && text.trim() === "" ? { path: file, action: "delete", purpose } : writing(file, text, purpose);
}

function gitHookRemoval(file: string): FileChange | undefined {
  if (!textOfFile(file).includes(MARKER)) return undefined;
  const [script, purpose] = [withoutPreCommit(readExactly(file) ?? ""), "the check of each commit"];
  return script === NEW_SCRIPT ? { path: file, action: "delete", purpose } : writing(file, script, purpose);
}
