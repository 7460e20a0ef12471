import fs from "node:fs";
import path from "node:path";
import { type Environment, listDirectory } from "@proofmark/core";
import type { Project } from "@proofmark/gate";
import { addHooks, type HostId, type Scope, SETTINGS, textOfFile } from "@proofmark/hosts";
import { detectChecks, policyWith } from "./detect";
import { NEW_SCRIPT, preCommitFile, withPreCommit } from "./git-hook";
import { type FileChange, missingFolders, type Plan, readExactly, writing } from "./plan";
import { digestOf, type Installed, nameIn, namesIn, readRecord, recordFile } from "./record";
import { SKILL, SKILL_PATH } from "./skill";
import { offersOfRules, STARTER_ROOTS, type StarterName, starterFiles } from "./starters";
import { VERIFICATION_FILE, VERIFICATION_SETTINGS, verificationFiles } from "./verification";

const CONFIG_FILE = /(^proofmark\.yml|quality\.json)$/;

export function settingsFile(host: HostId, scope: Scope, base: string, env: Environment): string {
  return scope === "user" ? SETTINGS[host].userFile(env) : path.join(base, SETTINGS[host].projectFile);
}

/** A plan that is being put together. */
export class Draft {
  readonly notes: string[] = [];
  private readonly changes = new Map<string, FileChange>();
  private readonly record: Installed;

  constructor(private readonly base: string) {
    this.record = readRecord(base);
  }

  add(change: FileChange | undefined): void {
    if (change) this.changes.set(change.path, change);
  }

  writes(file: string): boolean {
    return this.changes.has(file);
  }

  /** A file that is wholly ours. One that somebody else wrote or edited is left as it is, unless `always`. */
  own(file: string, content: string, purpose: string, always = false): void {
    const [before, name] = [isTaken(file) ? textOfFile(file) : undefined, nameIn(this.base, file)];
    if (before !== undefined && digestOf(before) === digestOf(content)) return;
    if (before !== undefined && !always && this.record.files[name] !== digestOf(before)) {
      this.notes.push(`${name} is not as Proofmark wrote it, and was left alone.`);
      return;
    }
    this.add(writing(file, content, purpose));
    this.record.files[name] = digestOf(content);
  }

  /** Our lines in a file that is the user's. It is recorded only if this makes it. */
  extend(file: string, content: string, purpose: string): void {
    const change = writing(file, content, purpose);
    this.add(change);
    if (change?.action === "create") this.record.files[nameIn(this.base, file)] = digestOf(content);
  }

  addPolicy({ root, policyFiles }: Project): void {
    if (policyFiles.some((file) => CONFIG_FILE.test(file))) return;
    const checks = detectChecks(root);
    const commands = checks.map(({ command }) => `\`${outlineOf(command)}\``).join(", ");
    this.own(
      path.join(root, "proofmark.yml"),
      policyWith(checks),
      checks.length > 0 ? `the checks ${commands}` : "the policy",
    );
    this.notes.push(
      checks.length > 0
        ? "Run `proofmark check` once: a required check that fails already would end every turn as NOT DONE."
        : "No test command was found. Until proofmark.yml has one, nothing shows that the tests pass.",
    );
  }

  /** A starter is written once, since two copies that drift apart would hide one another. */
  addRules({ root, policyFiles }: Project, starters: readonly StarterName[], hosts: readonly HostId[]): void {
    const hasRegistry = policyFiles.some((file) => !CONFIG_FILE.test(file) && file !== VERIFICATION_FILE);
    if (!hasRegistry && starters.length === 0) this.notes.push(...offersOfRules(root));
    for (const name of starters) {
      const files = Object.entries(starterFiles(name));
      const earlier = STARTER_ROOTS.find((skills) =>
        files.some(([file]) => fs.existsSync(path.join(root, skills, file))),
      );
      const skills = earlier ?? SETTINGS[hosts[0] ?? "claude"].skillsRoot;
      for (const [file, content] of files)
        this.own(path.join(root, skills, file), content, `starter rules for ${name}`);
    }
  }

  addHost(host: HostId, scope: Scope, env: Environment): void {
    const { name: title, skillsRoot, experimental, trust } = SETTINGS[host];
    const file = settingsFile(host, scope, this.base, env);
    const [before, name] = [readExactly(file), nameIn(this.base, file)];
    const added = addHooks(before ?? "", scope === "user" ? file : name, host, scope);
    const change = writing(file, added.text, `hooks for ${title}${experimental ? " (experimental)" : ""}`);
    this.add(change);
    if (before === undefined) this.record.files[name] = digestOf(added.text);
    else if (change && !(name in this.record.files)) this.record.settings[name] ??= added.before;
    const skills =
      scope === "user" && host === "claude"
        ? path.join(path.dirname(file), "skills")
        : path.join(this.base, skillsRoot);
    this.own(path.join(skills, SKILL_PATH), SKILL, "teaches the agent the loop");
    if (change && (host === "codex" || trust(this.base, file, env).trusted === false)) {
      this.notes.push(
        host === "codex"
          ? "Codex skips new hooks in silence: start it, and approve them in /hooks."
          : trust(this.base, file, env).fix,
      );
    }
  }

  addVerification({ root, policyFiles, unread }: Project, hosts: readonly HostId[], wasAsked: boolean): void {
    const planned = this.changes.size;
    for (const { name, content, purpose } of verificationFiles(hosts))
      this.own(path.join(root, name), content, purpose);
    // Beside a misnamed file, a second would look as if it were the one that the user wrote.
    const hasSettings = [...policyFiles, ...unread.map(({ what }) => what)].some((file) =>
      /^\.claude\/\.?verification\./i.test(file),
    );
    if (!hasSettings)
      this.own(path.join(root, VERIFICATION_FILE), VERIFICATION_SETTINGS, "turns on the verification of research");
    if (this.changes.size === planned) return;
    this.notes.push(
      wasAsked
        ? "`proofmark verify status` shows which parts of the verification layer are on."
        : `The verification layer is included, since there is a ${VERIFICATION_FILE}. \`--no-verification\` leaves it out.`,
    );
  }

  addGitHook({ gitHooksDirectory }: Project): void {
    const file = preCommitFile(gitHooksDirectory);
    const before = readExactly(file);
    const change = writing(file, withPreCommit(before ?? NEW_SCRIPT, file), "checks each commit");
    this.add(change && { ...change, executable: before === undefined });
  }

  /** What this run and earlier ones add for everybody, by its path from the root. */
  sharedFiles(): string[] {
    return namesIn(this.record);
  }

  finish(): Plan {
    const file = recordFile(this.base);
    const shared = [...this.changes.keys()].filter(
      (changed) => nameIn(this.base, changed) in { ...this.record.files, ...this.record.settings },
    );
    if (shared.length > 0) {
      const made = [file, ...shared].flatMap(missingFolders).map((folder) => nameIn(this.base, folder));
      const record = { ...this.record, folders: [...new Set([...this.record.folders, ...made])].sort() };
      this.add(writing(file, `${JSON.stringify(record, null, 2)}\n`, "what was added, for `proofmark uninstall`"));
    }
    return { root: this.base, changes: [...this.changes.values()], purge: [], tidy: [], notes: this.notes };
  }
}

/** A link that leads nowhere is somebody's too. */
function isTaken(file: string): boolean {
  return listDirectory(path.dirname(file)).includes(path.basename(file)) || fs.existsSync(file);
}

/** Up to the first long flag. The dots keep it from being taken for the whole command. */
function outlineOf(command: readonly string[]): string {
  const end = command.findIndex((word) => word.startsWith("--"));
  return (end < 0 ? command : [...command.slice(0, end), "…"]).join(" ");
}
