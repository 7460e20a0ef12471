// Brings every pinned version up to the one that is being released. An argument names a copy to do that in.
import fs from "node:fs";
import path from "node:path";
import { root } from "./workspace.mjs";

const PIN = /((?:@proofmark\/[a-z-]+|(?<![\w/-])proofmark)@[~^]?)\d+\.\d+\.\d+(?:-[\w.]*\w)?/g;
const MANIFEST_VERSION = /("version": ?")\d[^"]*/g;
const MANIFEST = /(^|[\\/])(package|plugin|marketplace)\.json$/;
const PLACES = ["package.json", "action.yml", "skills", "templates", "hooks", ".claude-plugin", ".codex-plugin"];

function filesAt(place) {
  const stats = fs.statSync(place, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [place] : [];
  return fs.readdirSync(place).flatMap((name) => filesAt(path.join(place, name)));
}

const top = process.argv[2] ?? root;
const apps = path.join(top, "apps");
const folders = [top, ...(fs.existsSync(apps) ? fs.readdirSync(apps).map((name) => path.join(apps, name)) : [])];
// Changesets gives every package one version, and leaves out the root, which is what a git install gets.
const source = [path.join(apps, "cli/package.json"), path.join(top, "package.json")].find(fs.existsSync);
const { version } = JSON.parse(fs.readFileSync(source, "utf8"));

for (const file of folders.flatMap((folder) => PLACES.flatMap((place) => filesAt(path.join(folder, place))))) {
  const text = fs.readFileSync(file, "utf8");
  const pinned = text.replace(MANIFEST.test(file) ? MANIFEST_VERSION : PIN, (_pin, start) => start + version);
  if (pinned !== text) fs.writeFileSync(file, pinned);
}
