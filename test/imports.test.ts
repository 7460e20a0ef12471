import path from "node:path";
import { filesUnder, PACKAGES, read } from "@test/workspace";
import ts from "typescript";
import { describe, expect, it } from "vitest";

/** What each package may import, besides core. */
const ALLOWED = {
  core: [],
  "diff-census": [],
  syntax: [],
  "registry-discovery": [],
  "exception-scanner": [],
  "quality-delta": ["diff-census", "syntax"],
  checks: ["diff-census"],
  conformance: ["registry-discovery"],
  tribunal: ["registry-discovery"],
  "audit-chain": [],
  verification: ["audit-chain", "checks"],
  gate: [
    "audit-chain",
    "verification",
    "tribunal",
    "diff-census",
    "syntax",
    "registry-discovery",
    "exception-scanner",
    "quality-delta",
    "checks",
    "conformance",
    "hosts",
  ],
  hosts: [],
  session: ["gate", "tribunal", "hosts", "diff-census", "syntax"],
  setup: ["gate", "hosts"],
};

/** Modules that only some packages may use. */
const RESERVED = { "isomorphic-git": ["diff-census"], "web-tree-sitter": ["syntax"], micromatch: ["core"] };

function importsOf(name) {
  return filesUnder(`packages/${name}/src`, ".ts").flatMap((file) =>
    ts.preProcessFile(read(file)).importedFiles.map(({ fileName }) => ({ file, specifier: fileName })),
  );
}

it("has a row for every package", () => {
  expect(Object.keys(ALLOWED).sort()).toEqual(PACKAGES);
});

describe.each(PACKAGES)("%s", (name) => {
  const allowed = ["core", ...(ALLOWED[name] ?? [])].map((other) => `@proofmark/${other}`);

  it("imports only the packages in its row, by their entry points", () => {
    const ours = importsOf(name).filter(({ specifier }) => specifier.startsWith("@proofmark/"));
    expect(ours.filter(({ specifier }) => !allowed.includes(specifier))).toEqual([]);
  });

  it("reaches into no other package by a relative path", () => {
    const outside = importsOf(name).filter(({ file, specifier }) => {
      const target = path.join(path.dirname(file), specifier);
      return specifier.startsWith(".") && !target.startsWith(`packages/${name}/`) && !target.startsWith("docs/");
    });
    expect(outside).toEqual([]);
  });

  it("leaves git, parsing and globs to their owners", () => {
    expect(importsOf(name).filter(({ specifier }) => RESERVED[specifier]?.includes(name) === false)).toEqual([]);
  });
});
