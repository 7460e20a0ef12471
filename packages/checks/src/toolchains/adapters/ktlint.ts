import path from "node:path";
import * as z from "zod";
import {
  type Adapter,
  type Diagnostic,
  FORMATTER,
  ignored,
  type Job,
  type Lint,
  switchedOff,
  unparsed,
} from "../adapter";
import { nearest } from "../config";
import { inBatches } from "../job";
import { reportOf } from "../report";

const WIRING = [".editorconfig", "build.gradle.kts", "build.gradle", "pom.xml", "gradle/libs.versions.toml"];

export const ktlint: Adapter = {
  programs: ["ktlint"],
  wiring: "a Kotlin section to .editorconfig, or ktlint's build plugin",
  reads: /\.kts?$/,
  configs: /(^|\/)\.editorconfig$/,
  hasFormatter: true,
  async homeOf(file, tree) {
    const namesIt = (text: string) => /ktlint|kotlinter|^\[.*[.{,]kts?\b.*\]/im.test(text);
    // It finds each file's .editorconfig itself, so one JVM serves them all.
    return (await nearest(file, tree, WIRING, namesIt)) && "";
  },
  lint,
};

async function lint(job: Job): Promise<Lint> {
  const report = path.join(job.scratch, "ktlint.json");
  const error = z.object({ line: z.number(), message: z.string(), rule: z.string() });
  const schema = z.array(z.object({ file: z.string(), errors: z.array(error) }));
  const diagnostics: Diagnostic[] = [];
  let log = "";
  for (const batch of inBatches(job.files.map(job.absolute))) {
    const run = await job.start([`--reporter=json,output=${report}`, "--log-level=debug", ...batch]);
    log += run.stdout.replaceAll("\r", "");
    for (const { file, errors } of reportOf(schema, run, report)) {
      for (const one of errors) diagnostics.push({ ...one, path: job.relative(file) });
    }
  }
  // Only its debug log tells which rules ran, and under which properties.
  const executed = new Set(log.match(/(?<=^ +- )[\w-]+:[\w-]+/gm));
  const sections = [...log.matchAll(/Effective editorconfig properties for file '(.+)':\n((?:\t.*\n)*)/g)];
  const properties = new Map(sections.map(([, file = "", lines = ""]) => [job.relative(file), lines.toLowerCase()]));
  return {
    diagnostics,
    covers,
    gap(file, wanted) {
      const fault = diagnostics.find((one) => one.path === file && one.rule === "");
      if (fault) return unparsed("ktlint", fault.message);
      const own = properties.get(file);
      if (own === undefined) return ignored("ktlint");
      return [...executed].some((rule) => covers(wanted, rule) && isOn(rule, own)) ? undefined : switchedOff(wanted);
    },
  };
}

/** Its formatter is all of its rules. */
function covers(wanted: string, rule: string): boolean {
  if (wanted === FORMATTER) return rule !== "" && !rule.startsWith("internal:");
  const name = wanted
    .toLowerCase()
    .replace(/^ktlint[:_]/, "")
    .replace("_", ":");
  return rule === name || rule === `standard:${name}`;
}

function isOn(rule: string, properties: string): boolean {
  const setting = (key: string) => new RegExp(`^\t${key}: (\\S+)`, "m").exec(properties)?.[1];
  if (rule === "standard:max-line-length" && setting("max_line_length") === "off") return false;
  const [set, name] = rule.split(":");
  return (
    setting("ktlint") !== "disabled" && (setting(`ktlint_${set}_${name}`) ?? setting(`ktlint_${set}`)) !== "disabled"
  );
}
