import { memorySource } from "@proofmark/core";
import { expect, test } from "vitest";
import { findProfile, judgeExpertise } from "../src/judges/expertise";

const text = `---
audit_level_default: medium
---
~~~yaml
areas:
  - domain: <slug>
~~~
~~~yaml
areas:
  - { domain: postgres-tuning, audit_level: blind }
  - { domain: dns-routing, audit_level: low }
  - { domain: typescript, audit_level: high }
~~~
`;
const profile = { path: "expertise.md", text };

test.each([
  ["Raise work_mem.", 50, "rewrite-blind"],
  ["The root cause is Postgres, not TypeScript.", 50, "abstention-banner"],
  ["Add a CNAME.", 70, "warn"],
  ["Use TypeScript.", 100, "normal"],
  ["The routing needs tuning.", 90, "normal"],
])("rates %j", async (draft, score, mode) => {
  expect(await judgeExpertise(draft, profile)).toMatchObject({ score, mode, veto: false });
});

test("rewrites in the draft's language, without its secrets", async () => {
  const { rewrite_template } = await judgeExpertise("Entra en el Postgres con password=abcdef123", profile);
  expect(rewrite_template).toContain("[masked]\n\n---\n\n[CALIBRATION: blind-area — postgres-tuning]\n\n**Por qué");
});

test("names the line of a bad level", async () => {
  const broken = { ...profile, text: text.replace("low", "lwo").replaceAll("\n", "\r\n") };
  await expect(judgeExpertise("", broken)).rejects.toThrow("expertise.md:11");
});

test("finds the active user's profile, and none outside its folder", async () => {
  const naming = (slug: string) => memorySource({ ".claude/profiles/active-user.md": `active_slug: "${slug}"\r\n` });
  const home = memorySource({
    ".claude/profiles/users/me/expertise.md": text,
    ".claude/profiles/users/../expertise.md": text,
  });
  expect(await findProfile([naming("me"), home])).toMatchObject({ text });
  expect(await findProfile([naming(".."), home])).toBeUndefined();
});
