import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { proofmark } from "@test/cli";
import { commitOn } from "@test/history";
import { PROJECT, SKIPPED, TEST } from "@test/project";
import { cleanEnv, git, tempDir } from "@test/sandbox";
import { TOOLS } from "@test/tools";
import { afterAll, expect, it } from "vitest";

const TAGS = "</title><img src=x.png><script>document.title='ran'</script>&amp;";
const SECRET = `ghp_${"a1B2c3".repeat(6)}`;
const LONG_PATH = `src/${"deep".repeat(30)}/<b>.test.ts`;
const titled = (test, title) => test.replace("adds", title);
const marker = (until, reason) => `// proofmark-allow type-escape${until && ` until ${until}`}: ${reason}\nrun();\n`;

const repo = tempDir();
git(repo, "init", "-q", "-b", "main");
commitOn(repo, "2020-01-01", { ...PROJECT, [LONG_PATH]: titled(TEST, `${TAGS} ${SECRET}`) }, "Start");
commitOn(repo, "2020-01-10", { "src/add.test.ts": SKIPPED }, "Skip the sum");
commitOn(repo, "2020-01-20", { "src/cast.ts": "export const a = b as any;\nexport const c = d as any;\n" }, "Cast");
commitOn(repo, "2020-02-01", { [LONG_PATH]: titled(SKIPPED, `${TAGS} ${SECRET}`) }, `${TAGS} ${SECRET} \u202eend`);
const markers = [
  marker("2020-09-01", "later"),
  marker("2020-02-29", `${TAGS} ${SECRET}`),
  marker("", "some day"),
  marker("2020-03-31", "this month"),
  marker("2020-03-01", "today"),
];
commitOn(repo, "2020-02-02", { "src/old.ts": markers.join("") }, "Mark");

const file = path.join(tempDir(), "replay.html");
const { json } = proofmark(repo, ["replay", "--html", file, "--title", TAGS, "--as-of", "2020-03-01", "--json"]);
const url = pathToFileURL(file).href;

const executablePath = cleanEnv.PATH.split(path.delimiter)
  .map((folder) => path.join(folder, "chromium"))
  .find((candidate) => fs.existsSync(candidate));
if (!executablePath) throw new Error("There is no chromium on PATH. Run `.ci/install-tools DIR`.");
const { chromium } = createRequire(path.join(TOOLS, "publishing/package.json"))("playwright-core");
const browser = await chromium.launch({
  executablePath,
  env: cleanEnv,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
afterAll(() => browser.close());

async function open(options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const [requests, complaints] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  // What the page's own policy refuses is never requested, and shows only here.
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(url);
  return { page, requests, complaints, texts: (selector) => page.locator(selector).allInnerTexts() };
}

it("loads nothing but itself, and links only to its own sections", async () => {
  const { page, requests, complaints } = await open();
  expect({ requests, complaints }).toEqual({ requests: [url], complaints: [] });
  const links = await page.$$eval("a", (all) => all.map((link) => link.getAttribute("href")));
  expect(links).toEqual(["#blocked", "#findings", "#exceptions", "#not-measured"]);
  for (const link of links) expect(await page.locator(`section${link}`).count()).toBe(1);
});

it("draws each kind's findings over time, as many as the JSON has", async () => {
  const { page, texts } = await open();
  const rows = await page.$$eval(".kind svg", (all) =>
    all.map((plot) => [plot.dataset.kind, [...plot.querySelectorAll("rect")].map((bar) => Number(bar.dataset.count))]),
  );
  const drawn = rows.map(([kind, counts]) => [kind, counts.reduce((sum, count) => sum + count)]);
  expect(drawn).toEqual(Object.entries(json.totals.byKind).map(([kind, { findings }]) => [kind, findings]));
  expect(Object.fromEntries(rows)).toMatchObject({ "test-skipped": [1, 1], "type-escape": [2] });

  const [blocking, other] = await page.$$eval(".total rect", (all) => all.map((bar) => bar.getBoundingClientRect()));
  expect(blocking.height).toBeGreaterThan(10);
  expect(other.height / blocking.height).toBeCloseTo(2, 1);
  expect(other.left).toBeGreaterThan(blocking.right);

  await page.click("summary");
  expect((await texts("tbody tr"))[2]).toMatch(/^2020-01-20, \w{7}\s+1\s+0\s+type-escape: 2\s*$/);
});

it("shows the blocked commits with their code, and a command that shows the same", async () => {
  const { texts } = await open();
  expect(await texts("h1")).toEqual(["2 of 5 commits would have been blocked"]);
  expect((await texts(".commit h3"))[1]).toBe("Skip the sum");
  expect((await texts(".commit .excerpt"))[1]).toBe('src/add.test.ts:4\n4\nit.skip("adds", () => {');
  const [, ...args] = (await texts(".commit > p:last-child code"))[1].split(" ");
  expect(proofmark(repo, [...args, "--json"])).toMatchObject({
    status: 1,
    json: { findings: json.commits[3].findings },
  });
});

it("groups exceptions by expiry", async () => {
  const { texts } = await open();
  const dates = async (group) => (await texts(`#${group} li > :first-child`)).map((text) => text.replace("\n", " "));
  expect(await Promise.all(["expired", "soon", "later", "undated"].map(dates))).toEqual([
    ["2020-02-29 1 day ago"],
    ["2020-03-01 last day", "2020-03-31 in 30 days"],
    ["2020-09-01 in 184 days"],
    ["No date"],
  ]);
});

it("keeps the repository's text as text, without its secrets", async () => {
  const { page, texts } = await open();
  expect(await page.locator("script, img").count()).toBe(0);
  expect(await page.title()).toContain(TAGS);
  for (const place of [".eyebrow", ".commit h3", ".finding p", ".line code", "#expired li"])
    expect((await texts(place))[0], place).toContain(TAGS);
  expect((await texts(".commit h3"))[0]).toContain("\\u{202e}end");
  expect((await texts(".place"))[0]).toBe(`${LONG_PATH}:4`);
  expect(fs.readFileSync(file, "utf8")).not.toContain(SECRET.slice(4, 16));
});

/** Runs in the page: each piece of text's colour, and that of the nearest background. */
function coloursOfText() {
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  return [...document.querySelectorAll("main *")]
    .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
    .map((element) => [getComputedStyle(element)[element.tagName === "text" ? "fill" : "color"], behind(element)]);
}

/** As WCAG 2 defines it. */
function luminance(colour) {
  const [red, green, blue] = colour.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

it.each(["light", "dark"])("is readable in %s", async (colorScheme) => {
  const { page } = await open({ colorScheme });
  const pairs = (await page.evaluate(coloursOfText)).map((pair) => pair.map(luminance));
  expect(new Set(pairs.map(([text, ground]) => (text > ground ? "dark" : "light")))).toEqual(new Set([colorScheme]));
  const contrasts = pairs.map((pair) => (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05));
  expect(Math.min(...contrasts)).toBeGreaterThanOrEqual(4.5);
});

it.each([320, 390, 700, 1280])("fits %i pixels, with no label on another", async (width) => {
  const { page } = await open({ viewport: { width, height: 800 } });
  await page.click("summary");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  const boxes = await page.$$eval(".total text", (all) => all.map((label) => label.getBoundingClientRect()));
  const labels = boxes.filter((box) => box.width > 0);
  expect(labels.length).toBeGreaterThan(1);
  for (const [at, label] of labels.slice(1).entries()) expect(label.left).toBeGreaterThan(labels[at].right);
});
