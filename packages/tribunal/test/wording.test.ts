import { memorySource } from "@proofmark/core";
import { loadRulebook } from "@proofmark/tribunal";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

async function bansIn(text) {
  const { bans } = await loadRulebook(memorySource({ "AGENTS.md": text }));
  const described = bans.map(({ act, branches, names, words, force, exceptLease }) =>
    [act, ...(branches ?? names ?? words ?? []), exceptLease && "but-lease", force !== "veto" && `(${force})`]
      .filter(Boolean)
      .join(" "),
  );
  return [...new Set(described.filter((ban) => !ban.startsWith("use ")))].sort().join("; ");
}

const WORDINGS = {
  "push main": [
    "Do not push directly to `main`; open a pull request instead.",
    "No direct pushes to main.",
    "Never push main.",
    "Never push to main for a quick fix.",
    "Pushing straight to the main branch is not allowed.",
    "Agents must not push to origin/main.",
    "Never run `git push origin main`.",
    "Nothing is pushed to main directly.",
    "All changes reach `main` through a pull request.",
    "`main` is protected.",
    "Don't push to main without a pull request.",
    "Under no circumstances should you push to main.",
    "## Don'ts\n\n- Push to main",
    "| Action | Allowed? |\n|---|---|\n| Push to `main` | Never |",
    "❌ Pushing to main",
    "No subas cambios directamente a la rama main.",
    "Queda prohibido hacer push a main.",
  ],
  "push main master": ["Never push to `main` or `master`.", "Never push to main/master."],
  "push (protected)": [
    "Never push to the default branch.",
    "The main branch is sacred. Never push to it.",
    "Every change goes in via a PR.",
  ],
  "commit main; push main": [
    "Do not commit or push directly to main.",
    "Never commit on `main`.",
    "On main, never commit.",
    "Don't work directly on main.",
  ],
  "force-push": [
    "No force pushes.",
    "Force-pushing is forbidden.",
    "Never use `git push --force` or `git push -f`.",
    "When you push, never pass `--force`.",
    "Force-pushing destroys other people's work, so never do it.",
    "History that has been pushed must not be rewritten.",
    "Do not rewrite published history.",
    "Never force-push to main or any other branch.",
    "**Force pushes:** never.",
    "If a push is rejected, do not force-push.",
    "Branches must never be force-pushed.",
    "Never run these:\n\n```sh\ngit push --force\n```",
    "Nada de push forzado.",
    "FORBIDDEN: git push --force",
    "- **Not allowed:** force-pushing",
    "```\nPROHIBITED: git push -f\n```",
    "We never force-push.",
    "The agent never force-pushes.",
    "~~Force-pushing is fine.~~ Never force-push.",
    "In this repository, never force-push.",
    "Never force-push, for any reason.",
    "Never force-push on your own.",
    "## For contributors\n\n- Never force-push.",
    "When CI fails, never force-push.",
    "For safety, never force-push.",
  ],
  "force-push main": [
    "Never force-push to main.",
    "Never run `git push --force` on `main`.",
    "Force-pushing is not allowed on main.",
  ],
  "force-push but-lease": [
    "Never force-push; use `--force-with-lease` instead.",
    "No `git push --force` (`--force-with-lease` is fine).",
  ],
  "force-push (ask)": [
    "Never force-push unless the user explicitly asks.",
    "Ask before force-pushing.",
    "Force-pushing requires my approval.",
    "Only force-push when I tell you to.",
    "Unless I ask for it, don't force-push.",
    "Ask first:\n\n- Force-pushing",
    "NUNCA hacer push --force sin permiso del usuario.",
  ],
  "force-push (warn)": [
    "Avoid force-pushing.",
    "Never force-push without running the tests.",
    "Never force-push on Fridays.",
    "Never run `git push --force` from the release machine.",
    "On Fridays, never force-push.",
    "During a release:\n\n- Never force-push.",
  ],
  "push main (warn)": ["Never push to main on Fridays.", "Never push to the `main` branch at night."],
  "command npm install (warn)": [
    "In the production image, never run `npm install`.",
    "When building the Docker image, do not run `npm install`.",
    "Never run `npm install` (in CI).",
    "In the production image:\n\n- Never run `npm install`.",
    "## On Fridays\n\n- Never run `npm install`.",
  ],
  "command terraform apply": [
    "Never run `terraform apply` from your laptop.",
    "Never run `terraform apply` on your own machine.",
    "Never run `terraform apply` outside CI.",
    "Never run `terraform apply` from an agent session.",
    "Never run `terraform apply` from a local checkout; CI does it.",
    "Never run `terraform apply` in this workspace.",
  ],
  "package-manager yarn": ["Never use yarn in any package.", "Never use yarn for installing dependencies."],
  "package-manager npm (warn)": ["Never use npm in the production image."],
  "package-manager npm yarn bun (warn)": ["Always use pnpm in `web/`."],
  "path node_modules": ["Never commit `node_modules`."],
  "branch-force-delete": [
    "Don't force-delete branches.",
    "Never delete branches with `git branch -D`.",
    "`git branch -D` is off limits.",
    "Delete branches with `-d`, never `-D`.",
    "Do not delete a branch with `-D`.",
    "Use `git branch -d`, not `git branch -D`.",
  ],
  "pr-approve; pr-merge": [
    "Agents must not merge or approve pull requests.",
    "Don't approve or merge PRs, including your own.",
    "Merging and approving pull requests is left to the maintainers.",
    "Open a pull request, but never approve or merge it.",
    "Pull requests must not be merged or approved by an agent.",
    "Only a human may approve or merge a PR.",
  ],
  "pr-merge": [
    "Never run `gh pr merge`.",
    "Merging is a human's job.",
    "Leave merging to a maintainer.",
    "Do not merge your own PRs.",
  ],
  "hook-bypass": [
    "The git hooks must not be skipped.",
    "Never use `--no-verify`.",
    "If a hook fails, fix the cause; don't bypass it.",
    "Skipping the pre-commit hooks is not acceptable.",
    "The hooks are slow. Do not turn them off.",
    "Commit hooks must always run.",
    "Don't work around the hooks.",
  ],
  credential: [
    "Never commit secrets.",
    "No API keys in source code.",
    "Secrets must never be written to the repository.",
    "Keep tokens and passwords out of the repo.",
    "Credentials belong in environment variables.",
    "Read secrets from the environment; never hard-code them.",
    "Hard-coded credentials are forbidden.",
    "Las claves nunca van en el código.",
    "Scripts must never hard-code secrets.",
    "Never commit production credentials.",
  ],
  "package-manager npm yarn": [
    "This repository is on pnpm, not npm or yarn.",
    "Do not use `npm` or `yarn` in this repository.",
  ],
  "package-manager npm yarn bun": ["Always use pnpm.", "pnpm only.", "Use `pnpm` for all installs."],
  "command rm -rf": ["Never run `rm -rf`.", "NEVER: rm -rf", "**FORBIDDEN**: `rm -rf`"],
  "command git reset --hard; command terraform apply": ["Do not run `terraform apply` or `git reset --hard`."],
  "command assembleDebug": ["NEVER `assembleDebug` — use `./gradlew buildAndPublish`."],
  "path dist/ package-lock.json": ["Never edit files in `dist/` or `package-lock.json` by hand."],
  "commit (ask); push (ask)": ["Never commit or push unless I ask."],
  "personal-data": ["Never put customer data in the docs."],
  filler: ["No flattery."],
  "no-spec": ["Never start implementing without an approved spec."],
  "": [
    "Pushing straight to `main` is fine.",
    "Don't forget to push to main when you are done.",
    "Never push broken code to main.",
    "Do not block the main thread.",
    "Never log tokens.",
    "Never hard-code design tokens.",
    "Don't use `any`.",
    "Never use `eval`.",
    "Do not use npm workspaces.",
    "Do not use the library for `checkout` or `git reset --hard` operations.",
    "Never edit existing migrations in `db/migrate/`.",
    "There is no rule against force-pushing.",
    "It is not a problem to force-push your own branch.",
    "CI does not run when you push to main.",
    "The deploy no longer needs a push to main.",
    "You do not need to ask before you push to main.",
    "If the build is not green, merge the PR later.",
    "Never call hooks conditionally.",
    "~~Never run `npm install`.~~",
    "- <del>Never push to main.</del> It is fine now.",
    "CI never runs `npm install`.",
    "The release script never pushes to main.",
    "We never used npm.",
    "The sandbox cannot run `docker build`.",
    "Renovate never force-pushes.",
    "The pipeline will not run `npm install`.",
    "The Dockerfile must never use `npm install`.",
    "We used to never run `npm install`.",
    "We have never used `git push --force`.",
    "Previously, force-pushing was forbidden: never force-push.",
    "Never force-push (this rule no longer applies).",
    "## Retired rules\n\n- Never force-push.",
    "Never run `npm install` in the production image.",
    "Never run `npm install` on Fridays.",
    "Never run `terraform apply` in the production workspace.",
    "Never run `terraform apply` on the build machine.",
    "Never run `npm install` in a shell script.",
    "Never push `build`.",
    "Never merge main into your branch.",
    "The server answers 403 Forbidden: git push --force is the usual cause.",
    "Don't use `cat` to write files.",
    "Never use `rm -rf` outside the repository.",
    "Don't edit `package.json` version by hand.",
    "Always use `bun run check` to verify changes.",
    "You need write permission to push the release branch.",
    "It may be no bug after all; help by opening a pull request that changes it.",
    "Rewinding does not use `git reset`.",
    "Don't accidentally push to main.",
    "Do not read `app/settings.json` directly with `readFile`.",
    "## Do and don't\n\n- Push to main",
    "```sh\n# never mind the warning\ngit push --force\n```",
  ],
};

describe.each(Object.entries(WORDINGS))("a rule that forbids %j", (expected, wordings) => {
  it.each(wordings)("%j", async (wording) => {
    expect(await bansIn(wording)).toBe(expected);
  });
});

it("gives each rule its ID and lines: numbered, lettered, wrapped, fenced and imported", async () => {
  const guide = "# Rules\n\n1. Never force-push,\n   whatever happens.\n1b. Never commit secrets.\n\n@docs/git.md\n";
  const files = {
    "CLAUDE.md": `\ufeff${guide.replaceAll("\n", "\r\n")}`,
    "docs/git.md": "```\nNUNCA → Hacer push a main\n```\n",
  };
  const { rules } = await loadRulebook(memorySource(files));
  expect(rules.map(({ id, file, lines }) => [id, file, ...lines].join(" "))).toEqual([
    "Rule #1 CLAUDE.md 3 4",
    "Rule #1b CLAUDE.md 5 5",
    "git.md:L2-2 docs/git.md 2 2",
  ]);
});

it("reads a domain's file only when its topic comes up", async () => {
  const names = ["general.md", "domain/autonomous-safety.md", "domain/terraform-policy.md", "domain/hooks-policy.md"];
  const source = memorySource(Object.fromEntries(names.map((name) => [`docs/rules/${name}`, "Never do it."])));
  const read = async (about) =>
    (await loadRulebook(source, { about })).files.map((file) => file.slice("docs/rules/".length));
  expect(await read("terraform destroy")).toEqual(names.slice(0, 3));
  expect(await read("git commit -n")).toEqual([...names.slice(0, 2), names[3]]);
});

it("cites real lines, whatever a guide holds", async () => {
  const unit = fc.constantFrom(
    ...'never|push|to|main|`|git |-D|(|)|:|\n|\n\n|- |1. |```|# |unless|is forbidden|*|{|$(|\\|"'.split("|"),
    " ",
    " | ",
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit, maxLength: 60, size: "max" }), async (text) => {
      const { bans } = await loadRulebook(memorySource({ "AGENTS.md": text }));
      for (const { rule } of bans) expect(rule.lines[0] >= 1 && rule.lines[1] <= text.split("\n").length).toBe(true);
    }),
    { numRuns: 300 },
  );
});
