import { serve } from "@test/site";
import { expect, it } from "vitest";
import { checkLiveness, readCitations } from "../src";
import { isPrivateAddress } from "../src/citations/private-address";
import { probe } from "../src/citations/probe";

// Every name resolves to loopback or to nothing, and every port is that of the test's own server.
const resolve = async (host) => (host.startsWith("gone.") ? [] : ["127.0.0.1"]);

/** The path is the status; `/to/URL` redirects. */
const site = () =>
  serve(({ url }, response) => {
    if (url === "/hang") return;
    if (url === "/loop" || url.startsWith("/to/")) response.writeHead(302, { location: url.replace("/to/", "") }).end();
    else response.writeHead(Number(url.slice(1))).end();
  });

async function live(urls, options) {
  const document = await readCitations("a.md", urls.map((url) => `[t](${url})`).join("\n"), "ok: <reason>");
  const { faults, alive, notMeasured } = await checkLiveness([document], { resolve, ...options });
  return { dead: faults.map(({ citation }) => citation.line), alive, unknown: notMeasured.map(({ reason }) => reason) };
}

it("tells alive, dead and unknown apart, and asks each page once", async () => {
  const { port, requests } = await site();
  const paths = ["200", "200#part", "404", "to//410", "403", "503", "loop", "to/file:///a"];
  const urls = [...paths.map((path) => `http://docs.test:${port}/${path}`), `http://gone.test:${port}/200`];
  expect(await live(urls, { allowPrivate: true })).toEqual({
    dead: [3, 4, 9],
    alive: 1,
    unknown: [
      "it answers 403, which does not tell",
      "it answers 503, which does not tell",
      "over 5 redirects",
      "it redirects to something that is not a web page",
    ],
  });
  expect(requests.filter(({ url }) => url === "/200")).toHaveLength(1);
});

it("calls no host dead when none answers", async () => {
  const { port } = await site();
  expect(await live([`http://gone.test:${port}/`])).toEqual({
    dead: [],
    alive: 0,
    unknown: ["its host was not found from here"],
  });
});

it("gives up on a server or a resolver that hangs", async () => {
  const { port } = await site();
  const urls = [`http://docs.test:${port}/hang`];
  for (const options of [{}, { resolve: () => new Promise(() => {}) }]) {
    expect((await live(urls, { allowPrivate: true, timeoutMs: 50, ...options })).unknown).toEqual([
      "no answer in 0.05 s",
    ]);
  }
});

it("refuses a private address, however it is written", async () => {
  const { port, requests } = await site();
  const hosts = ["docs.test", "127.0.0.1", "2130706433", "0x7f.0.0.1", "[::ffff:127.0.0.1]"];
  const { unknown } = await live(hosts.map((host) => `http://${host}:${port}/200`));
  expect(unknown).toEqual(hosts.map(() => "a private address, which needs --allow-private"));
  expect(requests).toEqual([]);
});

it("vets every hop, connects to the address that it vetted, and sends no password", async () => {
  const { port, requests } = await site();
  const resolved = [];
  const counting = (host) => resolved.push(host) && resolve(host);
  // The server plays a public site on the first hop only.
  const isPrivate = () => resolved.length > 1;
  const url = new URL(`http://me:secret@docs.test:${port}/to/http://inside.test:${port}/200`);
  expect(await probe(url, { resolve: counting }, isPrivate)).toEqual({
    status: "unknown",
    reason: "it redirects to a private address, which needs --allow-private",
  });
  expect(resolved).toEqual(["docs.test", "inside.test"]);
  expect(requests.map(({ headers }) => [headers.host, headers.authorization])).toEqual([
    [`docs.test:${port}`, undefined],
  ]);
});

it("knows the private ranges, as values alone", () => {
  const inside =
    "0.0.0.0 10.1.1.1 100.64.0.1 169.254.1.1 172.31.0.1 192.168.0.1 :: ::1 fe80::1 fd00::1 64:ff9b::a00:1 2002:a00:1:: x";
  const outside = ["11.0.0.1", "172.32.0.1", "100.128.0.1", "2600::1"];
  expect([...inside.split(" "), ...outside].filter((address) => !isPrivateAddress(address))).toEqual(outside);
});
