import type { Starter } from "./starter";

export const typescript: Starter = {
  title: "TypeScript",
  signs: /^tsconfig.*\.json$|^deno\.jsonc?$|\.[cm]?tsx?$/,
  registry: String.raw`scope:
  languages: [typescript]
  excludePaths: ["**/{node_modules,dist,vendor,generated,__generated__,fixtures}/**", "**/*.{gen,generated}.ts"]
rules:
  - id: TS-ERRORS
    title: A catch block handles, reports or rethrows the error, and a new error keeps the old one as its cause
  - id: TS-PROMISES
    title: Every promise is awaited, returned or given a rejection handler
  - id: TS-INPUT
    title: Data from a request, a file or the environment is validated before it is given a type
  - id: TS-CASTS
    title: A cast, a non-null assertion or any is not used to silence an error that narrowing would fix
  - id: TS-INJECTION
    title: Outside text reaches SQL, a shell, HTML or a file path only as a parameter, or escaped
  - id: TS-CLEANUP
    title: Timers, listeners, files and connections are released on every path, failures included
  - id: TS-SECRETS
    title: No credential is written in the code, a log or an error message
  - id: TS-TESTS
    title: New behaviour and bug fixes come with a test that would fail without them
  - id: TS-UNIONS
    title: A switch over a union handles every member, so that a new member fails to compile
    severity: suggestion
  - id: TS-DEBUGGER
    title: No debugger statement is left in
    pattern: '^\s*debugger\s*;?\s*$'
  - id: TS-TLS
    title: Certificate checks stay on outside tests
    pattern: '\brejectUnauthorized\s*:\s*false\b'
    scope: { excludePaths: ["**/*.{test,spec}.*", "**/{test,tests,__tests__,e2e}/**"] }
`,
};
