import fs from "node:fs";
import path from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)/i;

function noticeOf(folder: string): string {
  const read = (file: string): string => fs.readFileSync(path.join(folder, file), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const files = fs.readdirSync(folder, { withFileTypes: true }).filter((it) => it.isFile() && LEGAL_FILE.test(it.name));
  if (files.length > 0) return [`${name} ${version}`, ...files.map((file) => read(file.name))].join("\n\n");
  if (!license) throw new Error(`${name} ${version} states no licence, so it cannot be bundled.`);
  const by = author ? `, by ${author.name ?? author}` : "";
  return `${name} ${version}\n\nLicensed under ${license}${by}. Its package has no licence file.`;
}

/** Writes `dist/NOTICES.txt`: the licence of every installed package that has code in the bundle. */
export const notices: Plugin = {
  name: "notices",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      if (!metafile) return;
      const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
      const bundled = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
      const folders = new Set(bundled.flatMap(([file]) => file.match(PACKAGE_FOLDER) ?? []));
      const texts = new Set([...folders].map(noticeOf).sort());
      fs.mkdirSync("dist", { recursive: true });
      fs.writeFileSync("dist/NOTICES.txt", `${[...texts].join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
    });
  },
};
