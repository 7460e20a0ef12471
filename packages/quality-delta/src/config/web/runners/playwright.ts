import { isRecord, type Key } from "../../formats/document";
import type { ConfigText } from "../../reader";
import { ceiling, eachSetting, flag, type Rule } from "../../settings/rules";
import { directoryOf, type Source } from "../../settings/tool";
import { withModel } from "../model";
import { joined, patternsOf } from "../patterns";
import { script, VITEST_INCLUDE } from "../script";
import type { Runner, TestScope } from "./runner";

export const PLAYWRIGHT_SOURCES: readonly Source[] = [
  { name: /^playwright[.-](?:[\w.-]{1,40}\.)?config(?:\.[\w-]{1,40})?\.[cm]?[jt]s$/, format: script, normalize },
];

export const PLAYWRIGHT_RULES: readonly Rule[] = [
  flag("forbidOnly", { strict: true, unset: false }),
  flag("failOnFlakyTests", { strict: true, unset: false }),
  flag("ignoreSnapshots", { strict: false, unset: false }),
  eachSetting("updateSnapshots", ({ path, name, before, after }) => {
    const rewrites = (mode: unknown): boolean => mode === "all" || mode === "changed";
    const message = `${name} is now \`${after}\`, so a snapshot that differs is rewritten`;
    return rewrites(after) && !rewrites(before) ? [{ path, value: after, message, blocks: false }] : [];
  }),
  ceiling("retries", { unset: 0 }),
  ceiling("expect.*.maxDiffPixels", { unset: 0 }),
  ceiling("expect.*.maxDiffPixelRatio", { unset: 0 }),
  ceiling("expect.*.threshold", { unset: 0.2 }),
];

async function normalize(written: unknown, { path }: ConfigText): Promise<unknown> {
  if (!isRecord(written)) return written;
  const projects: unknown[] = [written.projects ?? {}].flat();
  const tests = projects.map((project, index) =>
    scopeOf(written, isRecord(project) ? project : {}, ["projects", index], directoryOf(path)),
  );
  return withModel<Runner>(written, {
    path,
    tests: await Promise.all(tests),
    filters: [
      { at: ["grep"], value: written.grep, keeps: true },
      { at: ["grepInvert"], value: written.grepInvert, keeps: false },
    ],
  });
}

async function scopeOf(
  shared: Record<string, unknown>,
  project: Record<string, unknown>,
  at: Key[],
  directory: string,
): Promise<TestScope> {
  const settings: Record<string, unknown> = { testMatch: VITEST_INCLUDE, ...shared, ...project };
  const placeOf = (key: string): Key[] => (key in project ? [...at, key] : [key]);
  const list = (key: string): ReturnType<typeof patternsOf> =>
    patternsOf(settings[key], placeOf(key), { root: "", syntax: "anywhere" });
  const folder = await patternsOf(settings.testDir, placeOf("testDir"), { root: directory, syntax: "tree" });
  return {
    root: typeof settings.testDir === "string" ? joined(directory, settings.testDir) : directory,
    at: placeOf("testMatch" in shared || "testMatch" in project ? "testMatch" : "testDir"),
    include: [await list("testMatch"), folder],
    exclude: await list("testIgnore"),
    guessed: typeof settings.testDir !== "string" && settings.testMatch === VITEST_INCLUDE,
  };
}
