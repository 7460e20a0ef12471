import path from "node:path";
import {
  activeEntries,
  addHooks,
  HOST_IDS,
  launchCommand,
  removeHooks,
  SETTINGS,
  switchesHooksOff,
} from "@proofmark/hosts";
import { tempDir, write } from "@test/sandbox";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, it } from "vitest";

function roundTrip(original, host = "claude") {
  const { text, before } = addHooks(original, "s.json", host, "project");
  expect(activeEntries(text)).toHaveLength(5);
  expect(addHooks(text, "s.json", host, "project").text).toBe(text);
  expect(removeHooks(text, "s.json", before)).toBe(original);
  return text;
}

const THEIRS = { hooks: [{ type: "command", command: "say done" }] };

it.each([
  "",
  " \n",
  "\ufeff",
  "{}",
  "{\n}\n",
  '\ufeff{\r\n\t"model": "x"\r\n}\r\n',
  '{"hooks":{},"a":[1]}',
  '{\n  // mine\n  "a": 1, // why\n}\n',
  '{\n    "a": 1 // why\n    /* end */\n}',
  '{ "hooks": { "Stop": [], "PreToolUse": [ ] } }',
  '{\n  "hooks": {\n    "Stop": [\n      // none yet\n    ]\n  }\n}',
])("adds to %j, and gives back the same bytes", (original) => {
  const text = roundTrip(original);
  if (original.includes("\r\n")) expect(text).not.toMatch(/[^\r]\n/);
  const errors = [];
  parse(text.replace("\ufeff", ""), errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
});

it("keeps any other settings, as they were laid out, and puts its own hooks last", () => {
  const hooks = fc.dictionary(
    fc.constantFrom("Stop", "PreToolUse", "AfterAgent", "Other"),
    fc.array(fc.constant(THEIRS), { maxLength: 2 }),
  );
  const settings = fc.record(
    { env: fc.dictionary(fc.string(), fc.string(), { maxKeys: 2 }), hooks, z: fc.boolean() },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(
      settings,
      fc.constantFrom(0, 2, 4, "\t"),
      fc.constantFrom("claude", "codex", "gemini"),
      (value, indent, host) => {
        const original = JSON.stringify(value, null, indent);
        const { hooks: after, ...rest } = JSON.parse(roundTrip(original, host));
        const { hooks: before = {}, ...others } = JSON.parse(original);
        expect(rest).toEqual(others);
        for (const [event, groups] of Object.entries(before))
          expect(after[event].slice(0, groups.length)).toEqual(groups);
      },
    ),
  );
});

it("takes only its own hook out of a group that others have joined", () => {
  const mixed = { hooks: { Stop: [{ hooks: [{ command: "proofmark-hook claude" }, ...THEIRS.hooks] }] } };
  expect(JSON.parse(removeHooks(JSON.stringify(mixed), "s.json", { containers: {} }))).toEqual({
    hooks: { Stop: [THEIRS] },
  });
});

it.each([
  ['{\n"a": }', "s.json:2: it is not JSON"],
  ["[]", "the file is not an object"],
  ['{"hooks": []}', "`hooks` is not an object"],
  ['{"hooks": {"Stop": {}}}', "`hooks.Stop` is not a list"],
  ['{"hooks": {},\n"hooks": {}}', 's.json:2: the file has the key "hooks" twice'],
  ['{"hooks": {"Stop": [{"command": "proofmark-hook a"}, {"command": "proofmark-hook b"}]}}', "starts Proofmark twice"],
])("refuses %j", (text, cause) => {
  expect(() => addHooks(text, "s.json", "claude", "project")).toThrow(cause);
});

it("never changes an installed entry, since Codex would stop trusting it", () => {
  expect(addHooks("{}", "s.json", "codex", "project").text).toMatchSnapshot();
  expect(launchCommand("codex", "user")).toMatchSnapshot();
});

it.each(HOST_IDS)("gives %s a command that no shell expands", (host) => {
  for (const scope of ["project", "user"]) expect(launchCommand(host, scope)).toMatch(/^node -e "[^"$`%\\^]+" [a-z]+$/);
});

it.each(HOST_IDS)("takes out the keys that %s needed, too", (host) => {
  for (const original of ["", "{}", '{\n  "hooks": {}\n}\n', '{"a":1}', '{ "version": 1 }']) roundTrip(original, host);
});

it.each([
  [`{"a":${"[".repeat(50_000)}`, "s.json:1: it is nested too deeply"],
  ['```json\n{"a":1}\n```', "s.json:1: it is not JSON (a Markdown code fence)"],
  ['{\n"a":\u00a01}', "s.json:2: it is not JSON (a no-break space)"],
])("names what is wrong with settings (%#)", (text, message) => {
  expect(() => addHooks(text, "s.json", "claude", "project")).toThrow(message);
  expect(activeEntries(text)).toEqual([]);
});

it.each([
  ['{ "disableAllHooks": true }', true],
  ['{\n  // "disableAllHooks": true\n}', false],
  ["[features]\r\nhooks = false\r\n", true],
  ["features = { apps = true, hooks = false }", true],
  ["[features]\n# hooks = false\n", false],
])("tells whether %j switches hooks off", (text, isOff) => {
  expect(switchesHooksOff(text)).toBe(isOff);
});

it.each([
  [Buffer.from('\ufeff[projects."/p"] \r\ntrust_level = "trusted"\r\n', "utf16le"), true, "approve"],
  ["a = 1\nb = “x”\n", false, "Correct line 2 of Codex's config.toml"],
])("reads Codex's record of trust as it was saved, or names its broken line (%#)", (content, trusted, fix) => {
  const home = tempDir();
  write(home, { ".codex/config.toml": content });
  const file = path.join("/p", ".codex/hooks.json");
  expect(SETTINGS.codex.trust("/p", file, { HOME: home })).toEqual({ trusted, fix: expect.stringContaining(fix) });
});
