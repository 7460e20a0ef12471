import { json, toml, yaml } from "../../config/formats/data";
import { isRecord, valueAt } from "../../config/formats/document";
import { keysAt, type Manifest, tableAt } from "./manifest";

const NPM_SECTIONS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
const CARGO_SECTIONS = ["dependencies", "dev-dependencies", "build-dependencies"];

export const packageJson: Manifest = {
  ecosystem: "npm",
  path: /(^|\/)package\.json$/,
  async read(file, context) {
    const { value } = await json(file, context);
    return NPM_SECTIONS.flatMap((section) => tableAt(value, [section]));
  },
};

export const pnpmCatalogs: Manifest = {
  ecosystem: "npm",
  path: /(^|\/)pnpm-workspace\.yaml$/,
  async read(file, context) {
    const { value } = await yaml(file, context);
    const named = keysAt(value, ["catalogs"]).map((name) => ["catalogs", name]);
    return [["catalog"], ...named].flatMap((path) => tableAt(value, path));
  },
};

export const cargoToml: Manifest = {
  ecosystem: "cargo",
  path: /(^|\/)Cargo\.toml$/,
  async read(file, context) {
    const { value } = await toml(file, context);
    const owners = [[], ["workspace"], ...keysAt(value, ["target"]).map((target) => ["target", target])];
    return owners.flatMap((owner) => CARGO_SECTIONS.flatMap((section) => tableAt(value, [...owner, section])));
  },
};

export const gradleCatalog: Manifest = {
  ecosystem: "maven",
  path: /\.versions\.toml$/,
  async read(file, context) {
    const { value } = await toml(file, context);
    return keysAt(value, ["libraries"]).map((alias) => {
      const library = valueAt(value, ["libraries", alias]);
      if (!isRecord(library)) {
        const [group, name, version = ""] = String(library).split(":");
        return { section: "libraries", name: `${group}:${name}`, version };
      }
      const reference = valueAt(library, ["version", "ref"]);
      const version = (reference ? valueAt(value, ["versions", String(reference)]) : library.version) ?? "";
      const name = String(library.module ?? `${library.group}:${library.name}`);
      return { section: "libraries", name, version: typeof version === "string" ? version : JSON.stringify(version) };
    });
  },
};
