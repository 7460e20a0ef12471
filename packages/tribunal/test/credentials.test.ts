// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell scripts.
import { maskLines } from "@proofmark/core";
import { findSecrets } from "@proofmark/tribunal";
import { expect, it } from "vitest";

/** Assembled here, so that no file holds a secret. It is too short to be noticed without its name. */
const VALUE = ["k9Xw2mQ7", "vB4nC8zL1"].join("");
const filled = (code) => code.replace("VALUE", VALUE);

it.each([
  'const apiKey: string = "VALUE";',
  'private readonly token?: string | undefined = "VALUE";',
  'API_KEY: str = "VALUE"',
  'API_KEY: Final[str] = "VALUE"',
  'password: SecretStr = SecretStr("VALUE")',
  'const API_KEY: &\'static str = "VALUE";',
  'var apiKey string = "VALUE"',
  'char password[] = "VALUE";',
  'public string ApiKey { get; set; } = "VALUE";',
  'connect(process.env.KEY ?? "VALUE")',
  "connect(process.env['STRIPE_KEY'] || 'VALUE')",
  'const password = process.env.DB ?? "VALUE";',
  'const apiKey =\n  process.env.MAILER ??\n  "VALUE";',
  'const token = options.token ?? "VALUE";',
  'os.getenv("KEY", "VALUE")',
  'os.environ.get("DB_PASSWORD", default="VALUE")',
  'os.environ.get("API_TOKEN") or "VALUE"',
  'ENV.fetch("API_KEY") { "VALUE" }',
  'env::var("API_KEY").unwrap_or("VALUE".into())',
  'System.getenv("API_KEY") ?: "VALUE"',
  "run ${API_KEY:-VALUE}",
  'accessToken = "VALUE"',
  'PAGE_ACCESS_TOKEN = "VALUE"',
  'NEXT_PUBLIC_CLIENT_SECRET = "VALUE"',
  'dbpassword = "VALUE"',
])("finds and masks the secret in %j", async (code) => {
  expect(await findSecrets(filled(code))).toContainEqual({ value: VALUE, isDoubtful: false });
  expect(maskLines(filled(code).split("\n")).join("\n")).toBe(code.replace("VALUE", "[masked]"));
});

it.each([
  ...[
    "publicKeyToken",
    "tokenAddress",
    "tokenId",
    "TOKEN_ID",
    "idempotencyToken",
    "nextPageToken",
    "next_page_token",
    "continuationToken",
    "ClientRequestToken",
    "secretName",
    "secretArn",
    "apiKeyId",
    "credentialId",
    "tokenHash",
    "tokenizer",
    "patchSet",
    "patientRef",
    "NEXT_PUBLIC_API_KEY",
  ].flatMap((name) => [`${name} = "VALUE"`, `const ${name}: string = "VALUE"`]),
  '<assemblyIdentity publicKeyToken="VALUE" />',
  `token = "0x${"a0B8".repeat(5)}${"c6E2d9F3b7".repeat(2)}"`,
  'process.env.CACHE_KEY ?? "VALUE"',
  'process.env.STRIPE_PUBLISHABLE_KEY ?? "VALUE"',
  'process.env.BUILD ?? "VALUE"',
  'os.getenv("MONKEY", "VALUE")',
  'process.env.API_KEY ?? "your-key-goes-here-1"',
  'function get(token: string, id = "VALUE") {}',
  'row("token", "VALUE")',
  'key = "VALUE"',
  "const token: Token = base64Decode2Bytes",
])("finds no secret in %j", async (code) => {
  expect(await findSecrets(filled(code))).toEqual([]);
});

it("takes time in step with the length of a text", async () => {
  const started = performance.now();
  for (const unit of ["token: a ", "env.", "token", 'env("', "${key", "token=env."]) {
    await findSecrets(`${filled('token="VALUE" ')}${unit.repeat(20_000)}`);
    maskLines([unit.repeat(20_000)]);
  }
  expect(performance.now() - started).toBeLessThan(20_000);
});
