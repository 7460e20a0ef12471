export const IMPORTED_REGISTRY_FILE = "rules.yml";

export const NEW_REGISTRY = `# Drafted by \`proofmark rules import\`. Edit, reorder, add and delete rules: importing again keeps all of that.
scope:
  paths: ["**"]
  # Files that nobody writes by hand.
  excludePaths:
    - "**/*.{lock,lockb,lockfile,snap,golden,map,min.js,min.css,pb.go}"
    - "**/*{-lock,.lock}.{json,yaml,yml,hcl}"
    - "**/{npm-shrinkwrap.json,go.sum,go.work.sum,Package.resolved,Cartfile.resolved,pylock.toml}"
    - "**/{node_modules,vendor,vendored,third_party,third-party,Pods,Carthage,.yarn,.venv}/**"
    - "**/{dist,generated,__generated__,__snapshots__,fixtures,__fixtures__,testdata}/**"
    - "**/*{.generated.*,.gen.*,_pb2.py}"
    - "**/.proofmark/**"
    - "**/skills/*/${IMPORTED_REGISTRY_FILE}"
`;

/** The SKILL.md that declares an imported registry. */
export function importedSkill(name: string): string {
  return `---
name: ${JSON.stringify(name)}
description: This project's coding rules, drafted from its agent guides. Use when reviewing a change against them.
standards-registry: ${IMPORTED_REGISTRY_FILE}
---

The rules are in [${IMPORTED_REGISTRY_FILE}](${IMPORTED_REGISTRY_FILE}). Each has an ID to cite, and its \`source\` names the line of the guide that
explains it. What the guides say about git, commands and conversation still holds, and is not repeated here.
`;
}
