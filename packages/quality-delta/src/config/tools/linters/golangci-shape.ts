import { valueAt } from "../../formats/document";
import { booleanOf } from "../../settings/rules";
import { arrayAt, listAt, lookUp, mapKeys, type Table, tableAt } from "../shared/values";

export const STANDARD_LINTERS = ["errcheck", "govet", "ineffassign", "staticcheck", "unused"];

/** Linters that were renamed, or merged into another. */
const SUCCESSORS = {
  deadcode: "unused",
  structcheck: "unused",
  varcheck: "unused",
  gosimple: "staticcheck",
  stylecheck: "staticcheck",
  megacheck: "staticcheck",
  golint: "revive",
  gomnd: "mnd",
  goerr113: "err113",
  gas: "gosec",
  vet: "govet",
  vetshadow: "govet",
  maligned: "govet",
  scopelint: "copyloopvar",
  exportloopref: "copyloopvar",
  exhaustivestruct: "exhaustruct",
  logrlint: "loggercheck",
  tenv: "usetesting",
  wsl_v5: "wsl",
  gomodguard_v2: "gomodguard",
};
const NOT_A_CHOICE = /^(?:typecheck|interfacer|ifshort|nosnakecase|execinquery)$/;
/** What version 1 left out unless told otherwise, and version 2 has to spell out. */
const OLD_PRESETS = ["comments", "common-false-positives", "legacy", "std-error-handling"];
const OLD_FOLDERS = ["third_party$", "builtin$", "examples$"];

const currentName = (name: string): string => lookUp(SUCCESSORS, name) ?? name;

export function isRetired(name: string): boolean {
  return Object.hasOwn(SUCCESSORS, name) || NOT_A_CHOICE.test(name);
}

/** Either version of the file, in the shape of version 2. Formatters count as linters. */
export function normalizeGolangci(root: unknown): Table {
  const at = (path: string): unknown => valueAt(root, path.split("."));
  const lists = (...paths: string[]): string[] => paths.flatMap((path) => arrayAt(at(path)).map(String));
  const isOld = String(at("version")) !== "2";
  const byDefault = (...paths: string[]): boolean => isOld && paths.every((path) => booleanOf(at(path)) !== false);
  const oldDefault = at("linters.enable-all") ? "all" : at("linters.disable-all") ? "none" : "standard";
  const settings = [at("linters-settings"), at("linters.settings"), at("formatters.settings")];
  return {
    run: at("run"),
    issues: at("issues"),
    linters: {
      default: at("linters.default") ?? oldDefault,
      enable: lists("linters.enable", "formatters.enable"),
      disable: lists("linters.disable"),
      settings: Object.assign({}, ...settings.map((each) => mapKeys(each, currentName))),
      exclusions: {
        presets: byDefault("issues.exclude-use-default") ? OLD_PRESETS : lists("linters.exclusions.presets"),
        paths: [
          ...lists("run.skip-dirs", "run.skip-files", "issues.exclude-dirs", "issues.exclude-files"),
          ...lists("linters.exclusions.paths"),
          ...(byDefault("run.skip-dirs-use-default", "issues.exclude-dirs-use-default") ? OLD_FOLDERS : []),
        ],
        rules: [
          ...arrayAt(at("linters.exclusions.rules")),
          ...arrayAt(at("issues.exclude-rules")),
          ...lists("issues.exclude").map((text) => ({ text })),
        ],
      },
    },
  };
}

export function runsLinter(root: unknown, name: string): boolean {
  const linters = tableAt(root, "linters");
  const current = currentName(name);
  if (listAt(linters, "enable").map(currentName).includes(current)) return true;
  if (listAt(linters, "disable").includes(current)) return false;
  return linters.default === "all" || (linters.default !== "none" && STANDARD_LINTERS.includes(current));
}

export function lintersOf(rule: unknown): string[] {
  return listAt(rule, "linters").map(currentName);
}
