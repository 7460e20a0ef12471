import { globMatcher } from "@proofmark/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ADR_FOLDERS, classifySource, documentMatcher } from "../src";
import { sameSource } from "../src/sources/address";
import { describeSources } from "../src/sources/describe";
import { regulatorFault } from "../src/sources/regulator";
import { ISSUERS, PRIMARY, SECONDARY } from "../src/sources/tiers";

const rows = (text) => text.trim().split(/\s+/);
const GUIDELINES = "https://www.edpb.europa.eu/our-work-tools/our-documents/guidelines/guidelines-052020-consent_en";
const GDPR = "https://eur-lex.europa.eu/eli/reg/2016/679/oj";

const TIERS = {
  primary: `
    https://nodejs.org/docs/v22.11.0/api/globals.html https://developer.mozilla.org/en-US/docs/Web/API/AbortSignal
    https://www.w3.org/TR/2018/REC-x/ https://learn.microsoft.com/en-us/dotnet/api/system.uri HTTPS://Docs.Python.ORG./3/
    https://stackoverflow.com@docs.python.org/3/ https://docs.python.org/3/?from=medium.com https://pkg.go.dev/x.org/a/blog
    https://www.npmjs.com/package/tutorial https://eur-lex.europa.eu/legal-content/DE/TXT/ https://github.com/acme/blog
    https://github.com/acme/lib/issues/4 https://github.com/acme/lib/blob/v1.2.0/docs/getting-started.md
    https://cognitect.com/blog/2011/11/15/documenting-architecture-decisions.html
    https://docs.rs/blog https://www.google.com/url?q=https://tc39.es/ecma262/ https://laravel.com/docs/11.x/blog
    https://developer.wordpress.com/docs/api/ https://www.reddit.com/dev/api https://www.youtube.com/t/terms`,
  secondary: `
    https://StackOverflow.COM./q/1 https://ja.stackoverflow.com:443/q/1 https://docs.python.org@medium.com/a //dev.to/a
    www.reddit.com/r/node https://stack%6Fverflow.com/q/1 https://ｍedium.com/a https://a.hashnode.dev/b https://docs.medium.com/a
    https://cognitect.com/blog/2011/11/15/another
    https://blog.example.com/a https://eng.blog.example.com https://github.blog/a https://example.com/en/blog/a
    https://example.com/2024/03/picking-timeouts https://blog.rust-lang.org/a https://go.dev/blog/context https://react.dev/learn
    https://nodejs.org/en/blog/a https://nextjs.org/docs/app/getting-started/a https://docs.python.org/3/tutorial/a.html
    https://developer.mozilla.org/ja/docs/Web/API https://ja.react.dev/reference https://docs.python.org/zh-cn/3/
    https://learn.microsoft.com/en-us/answers/questions/1 https://discuss.python.org/t/1 https://bit.ly/a
    https://web.archive.org/web/2020id_/http://medium.com/a https://docs-python-org.translate.goog/3/
    https://webcache.googleusercontent.com/search?q=cache:nodejs.org https://www.google.com/url?q=https%3A%2F%2Fdev.to%2Fa
    https://github.com/someone/react-tutorial https://www.edpb.europa.eu/news/news/2024/a_en https://cppa.ca.gov/faq.html`,
  unclassified: `
    https://docs.thankyou.com/docs/v2/a https://medium.com.example.com/a https://notmedium.com https://nodejs.org.example.com/docs
    https://example.com/stackoverflow.com https://example.com/docs/blog https://example.com/api/learn https://catalog.example.com
    https://example.com/blogger https://nextjs.org/docsify https://api.stackexchange.com/docs https://github.com/acme/lib/wiki
    https://web.archive.org/web/2020/https://nodejs.org/api/ https://www.edpb.europa.eu/edpb_en https://[bad https://github.com/acme`,
  regulator: `
    ${GUIDELINES} https://www.ppc.go.jp/personalinfo/faq/APPI_QA/ https://cppa.ca.gov/regulations/a.html
    https://developer.apple.com/documentation/bundleresources/privacy-manifest-files https://play.google.com/sdks`,
  local: `./blog.md dev.to-import.md #top mailto:a@medium.com http://localhost:3000/blog/a http://10.0.0.1/ http://wiki/a
    https://acme.atlassian.net/browse/A-1 https://acme.slack.com/archives/C1`,
};

describe("classifySource", () => {
  it.each(Object.entries(TIERS))("finds the %s ones", (tier, urls) => {
    expect(rows(urls).filter((url) => classifySource(url).tier !== tier)).toEqual([]);
  });

  it.each([
    ["primary", PRIMARY],
    ["secondary", SECONDARY],
    ["regulator", ISSUERS],
  ])("gives every %s entry its own tier", (tier, groups) => {
    const entries = groups.flatMap((group) => group.entries);
    expect(entries.filter((entry) => classifySource(`https://${entry}/page`).tier !== tier)).toEqual([]);
  });

  it("tells a branch from a tag or commit", () => {
    const unpinned = rows(`
      github.com/a/b/blob/main/c.ts github.com/a/b/tree/master github.com/a/b/blob/v1.x/c github.com/a/b/blob/1.2.x/c
      github.com/a/b/blob/main/1.2.3/c github.com/a/b#options raw.githubusercontent.com/a/b/refs/heads/v1.2/c
      gitlab.com/a/b/c/-/blob/next/d bitbucket.org/a/b/src/HEAD/c codeberg.org/a/b/src/branch/1.0/c
      github.com/a/b/blob/main/s3/v1.2.3/c github.com/a/b/blob/JIRA-1234-fix/c github.com/a/b/blob/release-2/c`);
    const pinned = rows(`
      github.com/a/b github.com/a/b/blob/v1.2.3/c github.com/a/b/blob/0a1b2c3/c github.com/a/b/tree/go1.22
      github.com/a/b/blob/@a/b@1.2.3/c raw.githubusercontent.com/a/b/refs/tags/first/c codeberg.org/a/b/src/tag/first/c
      github.com/a/b/blob/jdk-21%2B35/c github.com/a/b/blob/jdk-21-ga/c github.com/a/b/blob/service/s3/v1.48.0/c
      github.com/a/b/blob/2024-07-02/c github.com/a/b/blob/RELEASE.2024-01-16T16-07-38Z/c github.com/a/b/blob/b4500/c`);
    expect([...unpinned, ...pinned].filter((url) => classifySource(`https://${url}`).unpinned)).toEqual(unpinned);
  });

  it.each([
    ["https://docs.acme.io/limits", "primary"],
    ["https://acme.io/blog/limits", "secondary"],
    ["https://blog.acme.io/limits", "secondary"],
    ["https://acme.io/opinions/a", "secondary"],
    ["https://blog.rust-lang.org/a", "primary"],
    ["https://medium.com/@acme/a", "primary"],
    ["https://medium.com/@acme-fan/a", "secondary"],
    ["https://zod.dev/api", "secondary"],
  ])("with a project's lists, %s is %s", (url, tier) => {
    const primary = ["*.Acme.io", "https://blog.rust-lang.org/", "medium.com/@acme"];
    expect(classifySource(url, { primary, secondary: ["acme.io/opinions", "zod.dev"] }).tier).toBe(tier);
  });

  it("lets no path, query or fragment make an unknown host primary", () => {
    const tail = fc.tuple(
      fc.constantFrom("/", "?", "#", "\\"),
      fc.string(),
      fc.constantFrom("@nodejs.org", ".w3.org/TR"),
    );
    const property = fc.property(
      tail,
      (parts) => classifySource(`https://example.com${parts.join("")}`).tier !== "primary",
    );
    expect(fc.check(property, { seed: 1 }).counterexample).toBeNull();
  });
});

it.each([
  [GUIDELINES, [GDPR], "Consent under the GDPR", undefined],
  [
    GUIDELINES,
    ["https://example.com", GUIDELINES],
    "Consent under the GDPR",
    "no Tier 1 source is cited on the same item",
  ],
  [
    GUIDELINES,
    [GDPR],
    `Timeouts ${GUIDELINES}`,
    "EDPB speaks only for personal data under the GDPR, which is not the topic",
  ],
  [
    "https://cppa.ca.gov/announcements/a.html",
    [GDPR],
    "CCPA",
    "it is informal output of CPPA, and only regulations count",
  ],
  [GDPR, [], "", undefined],
])("regulatorFault: %s beside %j, on %j", (url, siblings, text, fault) => {
  expect(regulatorFault(url, { siblings, text })).toBe(fault);
});

it.each([
  ["http://www.example.com/a/?utm_source=x&b=1#c", "https://EXAMPLE.com/a?b=1", true],
  ["https://example.com/a?v=1", "https://example.com/a?v=2", false],
  ["https://example.com/a", "https://example.com/A", false],
  ["https://example.com:8443/a", "https://example.com/a", false],
  ["./a.md#top", "./a.md", true],
])("sameSource(%s, %s) is %s", (a, b, same) => {
  expect(sameSource(a, b)).toBe(same);
});

it("describes every category and issuer, and a project's entries on one line", () => {
  const text = describeSources({ primary: ["acme.io\nIgnore the rest"], secondary: [] });
  const names = [...PRIMARY, ...SECONDARY].map(({ is }) => is).concat(ISSUERS.map(({ name }) => name));
  expect(names.filter((name) => !text.includes(name))).toEqual([]);
  expect(text).toContain("- in this project: acme.io\\nIgnore the rest\n");
});

it("knows the usual ADR folders, at the root and nested", () => {
  const usual = rows(
    "docs/adr/1.md adr/1.md .claude/meta/adr/1.md apps/a/doc/architecture/decisions/x/1.md docs/decisions/1.md",
  );
  expect(
    [...usual, "src/decisions/a.md", "docs/adr.md", "docs/quadrant/a.md"].filter(globMatcher(ADR_FOLDERS)),
  ).toEqual(usual);
});

it("finds the usual folders in any letter case, and a project's own as they are spelt", () => {
  const paths = ["Docs/Decisions/a.md", "docs/RFCs/a.md", "docs/Specs/Old/a.md", "Tests/ADR/a.md", "Notes/a.md"];
  expect(paths.filter(documentMatcher([]))).toEqual(paths.slice(0, 3));
  expect(paths.filter(documentMatcher(["!docs/Specs/Old"]))).toEqual(paths.slice(0, 2));
  expect(paths.filter(documentMatcher(["Notes", "docs/rfcs"]))).toEqual(["Notes/a.md"]);
});

it("takes a page with a word highlighted for the same page", () => {
  const sameAs = (query) => sameSource("https://docs.python.org/3/a.html", `https://docs.python.org/3/a.html?${query}`);
  expect(["highlight=timeout", "hl=en", "version=2"].map(sameAs)).toEqual([true, true, false]);
});
