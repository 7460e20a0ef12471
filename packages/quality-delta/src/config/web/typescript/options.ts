import { shorten } from "@proofmark/core";
import type { Side } from "@proofmark/diff-census";
import type { ConfigContext } from "../../reader";
import type { Loss, Rule, Settings } from "../../settings/rules";
import { directoryOf } from "../../settings/tool";
import { filesUnder, isAside, isOwnCode } from "../files";
import { modelOf, neighboursOf } from "../model";
import { joined } from "../patterns";
import { covers } from "../scope";
import { type Project, TSCONFIG_SOURCES } from "./project";

/** Each follows `strict` unless it is set. */
const STRICT_FAMILY =
  `noImplicitAny strictNullChecks strictFunctionTypes strictBindCallApply strictPropertyInitialization
  strictBuiltinIteratorReturn noImplicitThis useUnknownInCatchVariables alwaysStrict`.split(/\s+/);
const CHECKS =
  `noUnusedLocals noUnusedParameters noImplicitReturns noImplicitOverride noFallthroughCasesInSwitch checkJs
  noUncheckedIndexedAccess noPropertyAccessFromIndexSignature exactOptionalPropertyTypes noEmitOnError`.split(/\s+/);
const EXCUSES = `noCheck allowUnreachableCode allowUnusedLabels suppressImplicitAnyIndexErrors
  suppressExcessPropertyErrors noStrictGenericChecks`.split(/\s+/);
/** From this version on, `strict` is on unless it is switched off. */
const STRICT_BY_DEFAULT = 6;

/** Compiler options that now let more through. */
export const loosenedOptions: Rule = async (settings) => {
  const [was, is] = [modelOf<Project>(settings.before), modelOf<Project>(settings.after)];
  if (!was || !is) return [];
  const [before, after] = [await withDefaults(was, "base", settings), await withDefaults(is, "head", settings)];
  const lost = ["strict", ...STRICT_FAMILY, ...CHECKS, ...EXCUSES].filter(
    (option) => isOwnDoing(option, was, is) && isLost(option, before, after, settings.context),
  );
  const losses: Loss[] = [];
  for (const option of lost) {
    const isImplied = STRICT_FAMILY.includes(option) && lost.includes("strict");
    const moved = isImplied ? "all" : await movedTo(option, was, is, settings);
    if (moved === "all") continue;
    const wasSure = demands(option, before.options) === true && directoryOf(was.path) === settings.directory;
    const isMain = option === "strict" || (option === "noCheck" && /(?:^|\/)tsconfig\.json$/.test(is.path));
    const spelledOut = option === "strict" && STRICT_FAMILY.slice(0, 2).every((member) => is.options[member] === true);
    losses.push({
      path: ["compilerOptions", option],
      value: EXCUSES.includes(option),
      message: `\`${option}\` is now ${EXCUSES.includes(option) ? "on" : "off"}`,
      blocks: isMain && (wasSure || option === "noCheck") && moved === "none" && !spelledOut && !isAside(is.path),
    });
  }
  return losses;
};

/** Whether the option is at its stricter value; undefined when nothing sets it. */
function demands(option: string, options: Record<string, unknown>): boolean | undefined {
  const value = options[option] ?? (STRICT_FAMILY.includes(option) ? options.strict : undefined);
  return typeof value === "boolean" ? value !== EXCUSES.includes(option) : undefined;
}

/** What changed in a base is reported there. A new file answers only for what it writes. */
function isOwnDoing(option: string, was: Project, is: Project): boolean {
  if (directoryOf(was.path) !== directoryOf(is.path)) return is.own[option] !== undefined;
  const keys = STRICT_FAMILY.includes(option) ? [option, "strict"] : [option];
  const basesOf = ({ bases, unknownBases }: Project): string => [...bases, ...unknownBases].join();
  return keys.some((key) => was.own[key] !== is.own[key]) || basesOf(was) !== basesOf(is);
}

function isLost(option: string, was: Project, is: Project, context: ConfigContext): boolean {
  const isExcuse = EXCUSES.includes(option);
  const [before, after] = [demands(option, was.options), demands(option, is.options)];
  if (after === false) return before ?? (isExcuse || was.unknownBases.length > 0);
  if (after === true || isExcuse || !before) return false;
  const [base] = is.unknownBases;
  if (base !== undefined && option === "strict") {
    context.notMeasured(is.path, `\`strict\` now depends on \`${shorten(base, 60)}\`, which is not in the repository`);
  }
  return base === undefined;
}

/** For how many of the project's files another tsconfig has newly taken the option on. */
async function movedTo(
  option: string,
  was: Project,
  is: Project,
  settings: Settings,
): Promise<"all" | "some" | "none"> {
  const { directory, context } = settings;
  if (context.change.files.length === 1) return "none";
  const neighbours = await neighboursOf<Project>(is.path, directory, TSCONFIG_SOURCES, context);
  const keepers = neighbours.filter(({ model }) => demands(option, model.options));
  const isHeir = ({ model, old }: (typeof keepers)[number]): boolean =>
    !old ||
    !demands(option, old.options) ||
    (old.own[option] === undefined && model.own[option] !== undefined) ||
    old.bases.join() !== model.bases.join();
  if (!keepers.some(isHeir)) return "none";
  const files = (await filesUnder(directory, context)).filter(
    (path) => isOwnCode(path) && /\.[cm]?tsx?$/.test(path) && covers(was.scope, path) && covers(is.scope, path),
  );
  const kept = files.filter((path) => keepers.some(({ model }) => covers(model.scope, path)));
  return kept.length === files.length ? "all" : kept.length > 0 ? "some" : "none";
}

/** With what the version of the compiler that the package asks for takes for granted. */
async function withDefaults(project: Project, side: Side, { directory, context }: Settings): Promise<Project> {
  if (project.options.strict !== undefined || project.unknownBases.length > 0) return project;
  for (const path of [joined(directory, "package.json"), "package.json", "pnpm-workspace.yaml"]) {
    const text = (await context.read(path, side))?.text ?? "";
    const major = /[\s"{]typescript"?: ?["']?[\^~>=]{0,2}(\d+)/.exec(text)?.[1];
    if (major === undefined) continue;
    return Number(major) < STRICT_BY_DEFAULT ? project : { ...project, options: { ...project.options, strict: true } };
  }
  return project;
}
