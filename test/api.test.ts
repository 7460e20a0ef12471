import { apiOf } from "@test/api";
import { PACKAGES, read } from "@test/workspace";
import { expect, it } from "vitest";

it.each(PACKAGES)("the API of %s is as last reviewed; `npm run api` rewrites it", async (name) => {
  await expect(apiOf(name)).toMatchFileSnapshot(`api/${name}.txt`);
});

it.each(PACKAGES.filter((name) => name !== "core"))("docs/embedding.md starts %s with one of its exports", (name) => {
  const row = read("docs/embedding.md")
    .split("\n")
    .find((line) => line.includes(`(../packages/${name})`));
  const named = row.split("|")[3].match(/\w+/g);
  expect(read(`test/api/${name}.txt`)).toMatch(new RegExp(`^export function (${named.join("|")})\\b`, "m"));
});
