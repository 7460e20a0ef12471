import { isRecord, type Key, valueAt } from "../../formats/document";
import { eachSetting, type Loss, numberOf, type PathPattern, type Rule, type Settings } from "../../settings/rules";
import { directoryOf } from "../../settings/tool";
import { isProductCode, isScript } from "../files";
import { modelOf } from "../model";
import { COMMAND_FILES, linesElsewhere } from "../moves";
import { joined } from "../patterns";
import { leftOut, lossOf } from "../scope";
import type { Runner } from "./runner";

export const METRICS = ["lines", "statements", "functions", "branches"];

/** A floor for each metric under `container`. A negative number is the most that may be left uncovered. */
export function thresholds(container: readonly Key[]): Rule[] {
  return METRICS.map((metric) => threshold([...container, metric]));
}

function threshold(pattern: PathPattern): Rule {
  return eachSetting(pattern, async ({ path, name, before, after }, settings): Promise<Loss[]> => {
    const [was, is] = [numberOf(before), numberOf(after)];
    if (!was || (after !== undefined && is === undefined)) return [];
    if (is === undefined) {
      if (await standsElsewhere(path, was, settings)) return [];
      return [{ path, value: 0, message: `${name} of ${was} is gone`, blocks: !lostItsFiles(path, settings) }];
    }
    const fell = is < was ? is * was >= 0 : is === 0;
    return fell ? [{ path, value: is, message: `${name} fell from ${was} to ${is}`, blocks: true }] : [];
  });
}

/** The switch without which the floors under `container` are not enforced, unless a command now passes it as a flag. */
export function switchedOff(pattern: readonly Key[], container: readonly Key[]): Rule {
  return eachSetting(pattern, async ({ path, name, before, after }, settings) => {
    const floors = JSON.stringify(valueAt(settings.after, container)) ?? "";
    if (before !== true || after === true || !/"(?:lines|statements|functions|branches)":-?[1-9]/.test(floors))
      return [];
    const { added } = await linesElsewhere("", settings.context, COMMAND_FILES);
    if (added.some((line) => /--(?:check-|collect)?coverage\b/i.test(line))) return [];
    const manifest = await settings.context.read(joined(settings.directory, "package.json"), "head");
    const blocks = !/--(?:check-|collect)?coverage\b| check-coverage/i.test(manifest?.text ?? "");
    return [{ path, value: false, message: `${name} is now off, and with it the coverage floors`, blocks }];
  });
}

/** Source files that no longer count towards coverage. */
export function unmeasured(concerns: (path: string) => boolean = isScript): Rule {
  return async ({ before, after, directory, context }) => {
    const [was, is] = [modelOf<Runner>(before), modelOf<Runner>(after)];
    if (!was?.measured || !is?.measured || directoryOf(was.path) !== directoryOf(is.path)) return [];
    const groups = await leftOut(
      {
        path: is.path,
        directory,
        before: [was.measured],
        after: [is.measured],
        concerns: (path) => concerns(path) && isProductCode(path),
        kin: /codecov|nyc|c8|jest|vite/,
      },
      context,
    );
    // Without a list, only what the tests load is measured; a first list tends to measure more.
    const hadList = was.measured.include.flat().length > 0;
    return groups.filter(({ pattern }) => pattern || hadList).map((group) => lossOf(group, "counted in coverage"));
  };
}

async function standsElsewhere(path: readonly Key[], floor: number, settings: Settings): Promise<boolean> {
  const { before, after, context } = settings;
  const own = modelOf<Runner>(after)?.path ?? modelOf<Runner>(before)?.path ?? "";
  const metric = String(path.at(-1));
  if (path.some((_, depth) => gainedSpread(path.slice(0, depth), settings))) {
    context.notMeasured(own, "its coverage floors may now come from a computed value, and that is never run");
    return true;
  }
  const isAsHigh = (value: unknown): boolean => (numberOf(value) ?? -Infinity) >= floor;
  const siblings = valueAt(after, path.slice(0, -2));
  const isNew = (key: string): boolean => valueAt(before, [...path.slice(0, -2), key]) === undefined;
  const heirs = isRecord(siblings) ? Object.keys(siblings).filter((key) => key === "global" || isNew(key)) : [];
  const wider = [valueAt(siblings, [metric]), ...heirs.map((key) => valueAt(siblings, [key, metric]))];
  if (path.at(-2) !== "global" && wider.some(isAsHigh)) return true;
  const { added } = await linesElsewhere(own, context, /./);
  return added.some((line) => isAsHigh(/^\W{1,4}(\d[\d.]*)/.exec(line.split(metric)[1] ?? "")?.[1]));
}

function gainedSpread(path: readonly Key[], { before, after }: Settings): boolean {
  const holder = valueAt(after, path);
  const keys = isRecord(holder) ? Object.keys(holder) : [];
  return keys.some((key) => key.startsWith("...") && valueAt(before, [...path, key]) === undefined);
}

/** Whether the floor was for a path, and files were deleted there. */
function lostItsFiles(path: readonly Key[], { context }: Settings): boolean {
  const [folder = ""] = String(path.at(-2)).replace(/^\.\//, "").split("*");
  return (
    folder.includes("/") &&
    context.change.files.some(({ oldPath, newPath }) => oldPath !== newPath && oldPath?.includes(folder))
  );
}
