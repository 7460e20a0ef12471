// Packs the built packages and apps into tarballs, as they are published.
// Usage: node scripts/pack.mjs DESTINATION
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { npm, published, root } from "./workspace.mjs";

const { GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_SHA } = process.env;
/** Provenance is refused unless a manifest names the repository whose workflow built it. */
const home = GITHUB_SERVER_URL && GITHUB_REPOSITORY && `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`;
const packages = published();
const versions = new Map(packages.map(({ manifest }) => [manifest.name, manifest.version]));

function manifestToPublish({ folder, manifest: { scripts: _scripts, devDependencies: _development, ...manifest } }) {
  const ranges = Object.entries(manifest.dependencies ?? {}).map(([name, range]) => [
    name,
    range === "workspace:^" ? `^${versions.get(name)}` : range,
  ]);
  return {
    ...manifest,
    ...(ranges.length > 0 && { dependencies: Object.fromEntries(ranges) }),
    ...(home && { repository: { type: "git", url: `git+${home}.git`, directory: folder } }),
  };
}

/** A relative link leads nowhere on npm. With no repository to point at, it becomes the page's path, as text. */
function readmeToPublish(folder) {
  const text = fs.readFileSync(path.join(root, folder, "README.md"), "utf8");
  return text.replace(/\[([^\]\n]+)\]\((?!https?:|#)([^)\s]+)\)/g, (_link, label, target) => {
    const page = path.posix.join(folder, target);
    return home ? `[${label}](${home}/blob/${GITHUB_SHA ?? "HEAD"}/${page})` : `${label} (\`${page}\` in the source)`;
  });
}

function stage(item, copy) {
  for (const name of [...item.manifest.files, "LICENSE"]) {
    const source = path.join(root, item.folder, name);
    if (!fs.existsSync(source)) throw new Error(`${item.folder}/${name} is missing. Run \`node scripts/build.mjs\`.`);
    fs.cpSync(source, path.join(copy, name), { recursive: true });
  }
  fs.writeFileSync(path.join(copy, "package.json"), `${JSON.stringify(manifestToPublish(item), null, 2)}\n`);
  fs.writeFileSync(path.join(copy, "README.md"), readmeToPublish(item.folder));
  return copy;
}

const destination = process.argv[2];
if (!destination) {
  console.error("Usage: node scripts/pack.mjs DESTINATION");
  process.exit(2);
}

const staging = fs.mkdtempSync(path.join(os.tmpdir(), "proofmark-pack-"));
try {
  const copies = packages.map((item) => stage(item, path.join(staging, item.folder)));
  fs.mkdirSync(destination, { recursive: true });
  const args = ["pack", "--json", "--pack-destination", path.resolve(destination), ...copies];
  const { status, stdout } = npm(args, { cwd: staging });
  if (status !== 0) throw new Error(`npm pack failed: ${stdout}`);
  const packed = JSON.parse(stdout).map(({ name, version, filename }) => ({ name, version, filename }));
  fs.writeFileSync(path.join(destination, "packed.json"), `${JSON.stringify(packed, null, 2)}\n`);
  for (const { filename } of packed) console.log(filename);
} finally {
  fs.rmSync(staging, { recursive: true, force: true });
}
