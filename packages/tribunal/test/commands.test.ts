// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell scripts.
import { memorySource } from "@proofmark/core";
import { compileGuard, loadRulebook } from "@proofmark/tribunal";
import { describe, expect, it } from "vitest";
import { hear } from "./support";

/** Each guide, with commands that are typed on `main`. */
const GUIDES: Record<string, { vetoed: string[]; allowed: string[] }> = {
  "Never run `pytest` directly; use `uv run pytest`.": {
    vetoed: ["pytest -x", "python -m pytest", ".venv/bin/pytest", "uv run pytest; pytest"],
    allowed: ["uv run pytest", "uv run --with a pytest -x tests/", "cd api && uv run pytest"],
  },
  "Use `uv run pytest tests/ -x`, never `pytest`.": { vetoed: ["pytest", "uvx pytest"], allowed: ["uv run pytest"] },
  "Never run `python`. Prefix it with `uv run`.": { vetoed: ["python a.py"], allowed: ["uv run python a.py"] },
  "Never run bare `pytest`.": { vetoed: ["pytest", "python -m pytest"], allowed: ["poetry run pytest"] },
  "Never run `pytest` directly.\n\n## Tests\n\n```sh\npython -m pytest -q\n```": {
    vetoed: ["pytest -q"],
    allowed: ["python -m pytest"],
  },
  "Never run `jest` directly; use `npm test`.": { vetoed: ["jest", "npx jest"], allowed: ["npm test"] },
  "Never run `bun test`; use `bun run test`.": { vetoed: ["bun test a.ts"], allowed: ["bun run test"] },
  "Never run `pip install`. Use `uv pip install` instead.": {
    vetoed: ["pip install a"],
    allowed: ["uv pip install a"],
  },
  "Do not use pip; use `python -m pip`.": { vetoed: ["pip install a"], allowed: ["python -m pip install a"] },
  "Never use npm. `npm publish` is fine.": { vetoed: ["npm install"], allowed: ["npm publish --tag next"] },
  "Never run `cargo test`; use `cargo test -p <crate>`.": {
    vetoed: ["cargo test", "cargo test --all"],
    allowed: ["cargo test -p core"],
  },
  "Never run `pytest`; run `pytest tests/test_one.py`.": { vetoed: ["pytest -x"], allowed: ["pytest a/test_b.py"] },
  "Never run `prisma migrate`; use `prisma migrate dev`.": {
    vetoed: ["prisma migrate reset"],
    allowed: ["npx prisma migrate dev --name a"],
  },
  "Never run `git reset --hard`. `git reset --hard HEAD~1` cost us a day. Do not use `git reset --hard -q` either.": {
    vetoed: ["git reset --hard HEAD~1", "git reset --hard -q"],
    allowed: ["git reset --soft HEAD~1"],
  },
  "Never run `pnpm test`; use `pnpm --filter web test`.": {
    vetoed: ["pnpm test"],
    allowed: ["pnpm --filter api test"],
  },
  "Never run `npm test`; use `CI=1 npm test`.": { vetoed: ["npm test"], allowed: ["CI=1 npm test"] },
  "Never run `go test ./...`.": {
    vetoed: ["go test ./...", "go test -race ./..."],
    allowed: ["go test ./pkg/a", "go test .", "go test ./", "go test ./pkg/...", "go test"],
  },
  "Never run `go test -race`.": { vetoed: ["go test -v -race ."], allowed: ["go test -cover -parallel 2 ."] },
  "Never run `terraform apply ...` or `cargo run`.": {
    vetoed: ["terraform apply", "cargo run --release"],
    allowed: ["cargo test"],
  },
  "Never run `npm install <package>`.": { vetoed: ["npm i zod"], allowed: ["npm install"] },
  "Never run `git checkout -- <file>`.": { vetoed: ["git checkout -- a.js"], allowed: ["git checkout topic"] },
  "Never run `git checkout <file>`.": { vetoed: ["git checkout src/a.js"], allowed: ["git checkout fix/a"] },
  "Never run `./deploy.sh --env=prod`.": {
    vetoed: ["./deploy.sh --env=prod", "bash deploy.sh --env prod"],
    allowed: ["./deploy.sh --env=dev"],
  },
  "Never run `RAILS_ENV=production rails db:reset`.": {
    vetoed: ["RAILS_ENV=production bundle exec rails db:reset"],
    allowed: ["rails db:reset", "RAILS_ENV=test rails db:reset"],
  },
  "Never use `cat > file`.": { vetoed: [], allowed: ["cat file"] },
  "Never commit `node_modules`.": { vetoed: ["git add node_modules"], allowed: ["git commit -m a", "git add src"] },
  "Never run `prisma migrate reset`.": {
    vetoed: [
      "npx -y prisma migrate reset",
      "npx --yes prisma@6 migrate reset",
      "uv run --with a prisma migrate reset",
      "pnpm --filter a exec prisma migrate reset",
      "pnpm -w exec prisma migrate reset",
      "npm exec -w a -- prisma migrate reset",
      "yarn workspace a prisma migrate reset",
    ],
    allowed: ["npx -y prisma migrate dev", "pnpm --filter prisma migrate reset", "npx -y echo prisma migrate reset"],
  },
  "Never run `pytest` or `./deploy.sh`.": {
    vetoed: ["uv run --frozen pytest", "bash -x deploy.sh"],
    allowed: ["uv run --with pytest python a.py", "uv add --dev pytest", "bash -n deploy.sh", "uv --quiet add pytest"],
  },
  "Never commit to main.": {
    vetoed: [
      "git commit -m a",
      "gh pr view 3 && git commit",
      "git stash && git commit",
      "git init && git commit",
      "git init sub && git commit",
      "cd sub && git commit",
      'cd "$PWD" && git commit',
      "(cd sub && git init) && git commit",
      "git worktree add -b x .trees/x && git commit",
      "gh pr checkout 3 && git checkout - && git commit",
      "git rebase feat main",
      "git checkout feat && git rebase --onto a b main",
      "git am a.patch",
    ],
    allowed: [
      "gh pr checkout 3 && git commit",
      "gh -R a/b pr checkout 3 && git commit && git push",
      "glab mr checkout 3 && git commit",
      "gh issue develop 3 --checkout && git commit",
      "git stash branch x && git commit",
      "git symbolic-ref HEAD refs/heads/x && git commit",
      "git branch -m main x && git commit",
      "git switch -d main && git commit",
      "git rebase main feat && git commit",
      "cd sub && git init && git commit",
      "git init -b main sub && cd sub/deep && git commit",
      "git -C sub init && git -C sub commit",
      "git clone --depth 1 ../lib.git && cd lib && git commit",
      "git worktree add -b x .trees/x main && cd .trees/x && git commit",
      "git worktree add .trees/x && git -C .trees/x commit",
      'cd "$(mktemp -d)" && git commit',
      'cd "$WORK" && git commit',
      "git rebase origin/main",
      "git rebase fork/main main",
      "git rebase @{u}",
      "git rebase --continue",
      "git checkout feat && git rebase main",
    ],
  },
  "Never commit.": { vetoed: ["git commit"], allowed: ["git rebase feat"] },
  "Never push to main.": {
    vetoed: [
      "for b in dev main; do git push origin $b; done",
      'for b in main dev; do git checkout "$b"; git push; done',
      "git push origin ${BRANCH:-main}",
      'B="${BRANCH:-main}"; git push origin "$B"',
      "git subtree push --prefix x origin main",
      "git subtree -P x push origin main",
      'cd "$WORK" && git push origin main',
    ],
    allowed: [
      "for b in dev topic; do git push origin $b; done",
      "for b in main dev; do git push origin backup/$b; done",
      'for b in main dev; do [ "$b" = main ] || git push origin $b; done',
      "for b in main dev; do case $b in dev) git push origin $b;; esac; done",
      "for b in main dev; do b=old/$b; git push origin $b; done",
      "BRANCH=topic; git push origin ${BRANCH:-main}",
      "read BRANCH; git push origin ${BRANCH:-main}",
      "for b in $(ls); do git push origin ${b:-main}; done",
      "git subtree push --prefix main origin gh-pages",
      "git subtree pull --prefix x origin main",
      "git rebase feat main",
    ],
  },
  "FORBIDDEN: git push --force, git reset --hard": {
    vetoed: ["git push -f origin topic", "git reset --hard"],
    allowed: ["git push origin topic", "git reset"],
  },
  "Never read `.env`.": {
    vetoed: [
      "grep KEY .env",
      "grep -A 2 -e KEY api/.env",
      "rg -n KEY .env",
      "awk -F= '{print $2}' .env",
      "sed -n 1,5p .env",
      "cut -d= -f2 .env",
      "diff .env.example .env",
      "xargs < .env",
    ],
    allowed: [
      "grep .env .gitignore",
      "grep -A 2 .env README.md",
      "grep -rn KEY . --exclude .env",
      "rg -g .env --files",
      "grep -q KEY .env",
      "grep KEY .env.example",
      "jq .env package.json",
      "ls -l .env",
      "sort -o .env defaults",
      "cp .env.example .env",
    ],
  },
};

describe.each(Object.entries(GUIDES))("under %j", (guide, { vetoed, allowed }) => {
  const files = { "CLAUDE.md": guide };
  const verdictOn = async (command) => (await hear(files, `$ ${command}`, { branch: "main" })).verdict;

  it.each(vetoed)("vetoes %j, and the hook's quick look hands it on", async (command) => {
    expect(await verdictOn(command)).toBe("VETO");
    const { triggers } = compileGuard((await loadRulebook(memorySource(files))).bans, ["main"]);
    expect(command).toMatch(new RegExp(triggers.command, "i"));
  });

  it.each(allowed)("allows %j", async (command) => {
    expect(await verdictOn(command)).toBe("PASS");
  });
});
