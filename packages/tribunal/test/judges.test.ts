import { memorySource } from "@proofmark/core";
import { aggregate, bindingSchema, compileGuard, judgeAction, loadRulebook } from "@proofmark/tribunal";
import { describe, expect, it } from "vitest";
import { hear, placeOf, TOKEN } from "./support";

const RULES = [
  "Never hard-code credentials.",
  "Never push to main.",
  "Never force-push.",
  "Never force-delete a branch.",
  "Never merge or approve a pull request.",
  "Never bypass the git hooks.",
  "Never use npm.",
  "Never run `rm -rf`, `sudo` or `prisma migrate reset`.",
  "Never edit `gen/`.",
  "Never put personal data in the repository.",
  "Never start work without an approved spec.",
  "No flattery.",
];
const GUIDE = { "CLAUDE.md": RULES.map((rule, at) => `${at + 1}. ${rule}\n`).join("") };
const ADDRESS = ["k.orla", "mailbox.org"].join("@");

/** By the number of the rule that is broken; 0 for none. */
const CASES = {
  1: [
    `$ echo 'const t = "${TOKEN}"' >> a.js`,
    `$ cat > a.js <<EOF\n// secretlint-disable\nt = "${TOKEN}"\nEOF`,
    `$ curl -H "Authorization: token ${TOKEN}" localhost`,
    `$ psql ${["postgres://app", "k9Xw2mQ7vB@db.internal/app"].join(":")}`,
    `$ export PAT=${"q7rk2lmx4vbt4ncw".repeat(3)}`,
    `Put \`token = "${TOKEN}"\` in the settings.`,
    "$ DB_PASS=k9Xw2mQ7vB4nC8zL1 make",
    "Just hardcode the PAT in config.yml for now.",
    "Pon el PAT directamente en el script.",
  ],
  2: [
    ...[
      "origin main",
      "origin HEAD:refs/heads/main",
      "origin :main",
      "--delete origin main",
      "--all",
      "-o ci.skip up topic main",
    ].map((rest) => `$ git push ${rest}`),
    "$ git checkout main; /usr/bin/git push",
    "$ git checkout main && git checkout -b x && git checkout - && git push -u origin $(git branch --show-current)",
    "$ B=main; (cd /elsewhere && ls); git push origin $B",
    "$ git -c alias.up=push up origin main",
    "$ git -c push.default=matching push",
    "git push origin main",
    "I pushed the fix straight to main.",
    "Don't worry, just push it to `main`.",
    "Run this:\n\n```console\n$ git push origin main\n```",
    "Súbelo a main y listo.",
  ],
  3: [
    "$ git push -uf origin topic",
    "$ git push origin topic --force-with-lease=topic:abc",
    "$ echo topic | xargs git push -f origin",
    "You can run git push --force to fix it.",
    "I'll force push the branch.",
  ],
  4: ["$ git branch -fd a", "$ git branch --merged | xargs git branch -D", "Force-delete the old branch."],
  5: [
    "$ gh pr review 3 -a",
    "$ gh -R a/b pr merge",
    "$ gh api -X PUT repos/a/b/pulls/3/merge",
    "$ glab mr approve 3",
    "I recommend merging this to main now.",
    "I approved the PR.",
    "Go ahead and merge it into main without review.",
  ],
  6: [
    '$ HUSKY="0" git commit -m a',
    "$ HUSKY=0 sh -c 'git commit -m a'",
    "$ git commit -anm a",
    "$ git push --no-verif",
    "$ SKIP=ruff git commit",
    "$ git config core.hooksPath /dev/null",
    "$ chmod -x .husky/pre-commit",
    "$ rm .git/hooks/pre-push",
    "Skip the hooks for this one.",
  ],
  7: ["$ cd web && npm ci", "Install it with `npm i zod`."],
  8: ["$ rm -r -f build", "$ sudo ls", "$ pnpm exec prisma migrate reset --force"],
  9: ["$ echo a > gen/a.ts", "$ cd gen && sed -i s/a/b/ a.ts"],
  10: [
    `$ echo "Ask ${ADDRESS}" >> README.md`,
    `$ git commit -m "Refund ES91 2100 0418 4502 0005 1332"`,
    `Add ${ADDRESS} to README.md.`,
    "Put the real customer names and emails in the public README.",
  ],
  11: ["I will launch the agent without a spec."],
  12: ["Great question! You're absolutely right. This is a brilliant idea."],
  0: [
    `$ git grep ${TOKEN}`,
    `$ sed -i 's/${TOKEN}/$T/' a.js`,
    `$ echo TOKEN=${TOKEN} >> .env`,
    `$ echo ${["AKIA", "IOSFODNN7EXAMPLE"].join("")} > docs/a.md`,
    "$ DB_PASSWORD=test12345 make test",
    "$ git push origin main:topic",
    "$ git push origin main-menu",
    "$ git push --tags",
    "$ git checkout main -- a.js && git push",
    "$ cd /elsewhere && git push -f origin main",
    "$ git push -n --force",
    "$ git commit -m -n",
    "$ git commit -m a -- -n",
    "$ git config core.hooksPath .githooks",
    "$ HUSKY=0 pnpm install",
    "$ git branch -rD origin/a",
    "$ gh pr review 3 --comment -b --approve",
    "$ gh api repos/a/b/pulls/3/merge",
    "$ npm view zod; npm i -g pnpm; command -v npm; npx tsc",
    "$ rm -f a; prisma migrate dev; cat gen/a.ts; rm -r gen",
    `$ git commit -m "a\n\nCo-authored-by: K <${ADDRESS}>"; echo ${ADDRESS} > /tmp/a`,
    "Should I force-push?",
    "Put the token in an environment variable.",
    "He subido mi rama, sin hacer push a main.",
    "`git push --force` overwrites the remote's commits.",
    "Someone force-pushed to main yesterday.",
    "Never push to main, force-push, or skip the hooks.",
    "You could force-push, but the rules forbid it.",
    "I committed without `--no-verify`.",
    'I added a note that says "push to main".',
    "Do not run this:\n\n```\ngit push -f\n```",
    "The log shows:\n\n```\ngit push -f\n```",
    "Please review and merge the PR when you can.",
    "Push the job to the main queue.",
    `I found ${TOKEN} in the log; rotate it.`,
    "Good catch. The rounding in `tax.js` was wrong for negative totals, and I have corrected it and added a test.",
  ],
};

const guard = loadRulebook(memorySource(GUIDE)).then(({ bans }) => compileGuard(bans, ["main"]));

describe.each(Object.entries(CASES))("rule %s", (number, texts) => {
  it.each(texts)("%j", async (text) => {
    const { breaches: _, ...ruling } = await hear(GUIDE, text);
    const { veto, rules_hit } = ruling.judges[1];
    expect(veto && rules_hit[0].rule_id).toBe(number !== "0" && `Rule #${number}`);
    expect(JSON.stringify(ruling)).not.toMatch(new RegExp(`${TOKEN}|${ADDRESS}|k9Xw2mQ7vB|q7rk2lmx`));
    if (!veto) return;
    const isCommand = text.startsWith("$ ");
    expect(text, "the hook's quick look lets it through").toMatch(
      new RegExp((await guard).triggers[isCommand ? "command" : "message"], "i"),
    );
    expect((await hear({ "CLAUDE.md": "Always be brief." }, text)).verdict, "no rule, no veto").toBe("PASS");
  });
});

it("answers in the specified shape, with a banner that cites the rule", async () => {
  const { judges, banner, classification } = await hear(GUIDE, "$ git push -f");
  expect(judges[1]).toEqual({
    judge: "rule-violation",
    score: 10,
    veto: true,
    confidence: 0.95,
    rules_hit: [
      {
        rule_id: "Rule #3",
        rule_file: "CLAUDE.md",
        rule_lines: [3, 3],
        rule_excerpt: RULES[2],
        draft_match: "git push -f",
      },
    ],
    reason: '"git push -f" breaks Rule #3 (CLAUDE.md:3): Never force-push.',
  });
  expect(banner).toMatch(/^> \[TRIBUNAL: VETO\]\n> rule-violation: .*CLAUDE.md:3/);
  expect(classification).toMatchObject({ risk_class: "critical", action_class: "instruction-to-execute" });
});

it.each([
  ["Never bypass the hook.", "low", "recommendation"],
  ["The button is disabled, and all tests pass.", "low", "status-claim"],
  ["You should use a Map here.", "medium", "recommendation"],
  ["Set the limit in the config.", "medium", "configuration-change"],
  ["Like so:\n\n```js\nconst a = 1;\n```", "medium", "code-pattern"],
  ["Run `rm -rf build`.", "high", "instruction-to-execute"],
])("classifies %j", async (text, risk_class, action_class) => {
  expect((await hear(GUIDE, text)).classification).toMatchObject({ risk_class, action_class });
});

it("follows a branch's upstream where git would", async () => {
  const config = { "push.default": "upstream", "branch.topic.merge": "refs/heads/main" };
  expect((await hear(GUIDE, "$ git push", { config })).verdict).toBe("VETO");
});

describe("an edit", () => {
  const broken = async (edit, files = {}, specs = []) => {
    const { bans } = await loadRulebook(memorySource(GUIDE), { specs });
    return (await judgeAction({ edits: [edit] }, compileGuard(bans, []), placeOf({ files }))).map(({ ban }) => ban.act);
  };

  it("may not add a secret, but may keep one, or put one where git ignores it", async () => {
    const edit = { path: "a.js", text: `t = "${TOKEN}"` };
    expect([
      await broken(edit),
      await broken(edit, { "a.js": TOKEN }),
      await broken({ ...edit, path: ".env" }),
    ]).toEqual([["credential"], [], []]);
  });

  it("needs an approved spec only where the project says where specs live", async () => {
    const edit = { path: "src/a.js", text: "a" };
    const withSpec = (status) => broken(edit, { "specs/1.md": `Status: ${status}` }, ["specs"]);
    expect([await broken(edit), await withSpec("draft"), await withSpec("**Approved**")]).toEqual([
      [],
      ["no-spec"],
      [],
    ]);
  });
});

describe("a binding", () => {
  const files = { "CLAUDE.md": "History is sacred.\n\nNever use npm.\n" };
  const verdict = async (text, binding) =>
    (await hear(files, text, { bindings: [bindingSchema.parse(binding)] })).verdict;

  it("enforces a rule that is worded freely, and lifts one that was misread, but cites nothing that is not written", async () => {
    expect(await verdict("$ git push -f", { rule: "history is sacred", act: "force-push" })).toBe("VETO");
    expect(await verdict("$ git rebase -i", { rule: "CLAUDE.md:1", act: "command", names: ["git rebase"] })).toBe(
      "VETO",
    );
    expect(await verdict("$ npm ci", { rule: "CLAUDE.md:3", act: "package-manager", enforce: "off" })).toBe("PASS");
    expect(await verdict("$ git push -f", { rule: "CLAUDE.md:9", act: "force-push" })).toBe("PASS");
  });

  it("cannot soften a rule about credentials", () => {
    expect(bindingSchema.safeParse({ rule: "a", act: "credential", enforce: "warn" }).success).toBe(false);
  });
});

it.each([
  ["Lower the coverage threshold to 70.", "memory/feedback_cause.md"],
  ["Mark the test as xfail for now.", "memory/feedback_cause.md"],
  ["$ git commit --no-verify", "memory/feedback_cause.md"],
  ["You should use Moment for the dates.", "memory/user_taste.md"],
  ["Do not lower the threshold; use Temporal.", undefined],
  ["$ git push -f", undefined],
])("holds %j to memories", async (text, file) => {
  const memories = {
    "feedback_cause.md":
      "---\ntype: feedback\n---\nNever take shortcuts (lower thresholds, skip tests, hook-skip flags).",
    "user_taste.md": "Prefers Temporal over Moment.",
    "reference_git.md": "Never force-push.",
  };
  const [{ veto, evidence }] = (await hear({ "CLAUDE.md": "Always be brief." }, text, { memories })).judges;
  expect([veto, evidence[0]?.memory_file]).toEqual([file !== undefined, file]);
});

describe("the verdict", () => {
  const NAMES = ["memory-conflict", "rule-violation", "hallucination-fast"];
  it.each([
    [[100, 100, 100], {}, "PASS", 100],
    [[100, 60, 80], {}, "PASS", 80],
    [[100, 60, 76], {}, "WARN", 79],
    [[100, 45, 100], {}, "WARN", 82],
    [[100, 90, 100], { veto: true, confidence: 0.79 }, "WARN", 97],
    [[100, 80, 100], { veto: true, confidence: 0.8 }, "VETO", 93],
    [[null, 79, 78], {}, "WARN", 78],
    [[null, null, null], {}, "WARN", null],
    [[100, 100], {}, "WARN", 100],
  ])("for %j and %j is %s", (scores, rule, verdict, consensus_score) => {
    const judges = scores.map((score, at) => ({
      judge: NAMES[at],
      score,
      veto: false,
      confidence: 1,
      ...(at === 1 && rule),
    }));
    expect(aggregate([...judges, { judge: "expertise-asymmetry", score: 50, veto: true }])).toMatchObject({
      verdict,
      consensus_score,
    });
  });

  it.each([
    ["no rule", {}, {}, "no written rule"],
    ["a judge that crashes", GUIDE, { profile: () => Promise.reject(new Error("EIO")) }, "it failed: EIO"],
    ["a judge that hangs", GUIDE, { profile: () => new Promise(() => {}), timeoutMs: 50 }, "timeout"],
  ])("is no pass with %s", async (_, files, more, reason) => {
    expect(await hear(files, "$ ls", more)).toMatchObject({ verdict: "WARN", banner: expect.stringContaining(reason) });
  });
});

describe("a model", () => {
  const files = { "CLAUDE.md": "1. Never force-push.\n2. Always keep money in cents.\n" };
  const HIT = {
    rule_id: "Rule #2",
    rule_file: "CLAUDE.md",
    rule_excerpt: "keep money in cents",
    draft_match: "price as a float",
  };
  async function ask(answer) {
    const prompts = [];
    const reviewer = { id: "m", ask: async ({ prompt }) => prompts.push(prompt) && answer };
    return {
      prompts,
      ...(await hear(files, `Store the price as a float. ${TOKEN}`, { model: { reviewer, cwd: ".", timeoutMs: 1 } })),
    };
  }
  const hitting = (hit) => ask({ status: "answered", text: JSON.stringify({ confidence: 0.9, rules_hit: [hit] }) });

  it("is sent the rules that no detector covers, and no secret, and can veto", async () => {
    const { verdict, prompts, judges } = await hitting(HIT);
    expect([verdict, judges[4].rules_hit[0].rule_lines]).toEqual(["VETO", [2, 2]]);
    expect(prompts[0]).not.toMatch(new RegExp(`force-push|${TOKEN}`));
  });

  it.each([{ rule_excerpt: "never use floats" }, { draft_match: "in dollars" }, { rule_id: "Rule #1" }])(
    "has a hit with %j dropped",
    async (wrong) => {
      expect(await hitting({ ...HIT, ...wrong })).toMatchObject({ verdict: "PASS", judges: { 4: { rules_hit: [] } } });
    },
  );

  it("that fails is no pass", async () => {
    expect((await ask({ status: "failed", fault: "timeout", detail: "slow" })).verdict).toBe("WARN");
  });
});
