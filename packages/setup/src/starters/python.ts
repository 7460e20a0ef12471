import type { Starter } from "./starter";

export const python: Starter = {
  title: "Python",
  signs: /^(?:pyproject\.toml|setup\.cfg|Pipfile|requirements.*\.txt)$|\.py$/,
  registry: String.raw`scope:
  languages: [python]
  excludePaths: ["**/{.venv,venv,site-packages,vendor,_vendor,generated,fixtures}/**", "**/*_pb2*.py"]
rules:
  - id: PY-ERRORS
    title: An except block names what it expects, and handles, reports or re-raises it with its cause
  - id: PY-DEFAULTS
    title: A mutable default argument or class attribute is not shared between calls or instances by accident
  - id: PY-CLEANUP
    title: Files, locks and connections are released on every path, by with or finally
  - id: PY-INJECTION
    title: Outside text reaches SQL, a shell or a file path only as a parameter or checked, and never eval or pickle
  - id: PY-ASYNC
    title: A coroutine makes no blocking call, and each task that it starts is awaited or kept
  - id: PY-TIMEOUTS
    title: A call over the network has a timeout
  - id: PY-SECRETS
    title: No credential is written in the code, a log or an error message
  - id: PY-TESTS
    title: New behaviour and bug fixes come with a test that would fail without them
  - id: PY-TYPES
    title: A new public function has type hints, where the code around it has them
    severity: suggestion
  - id: PY-DEBUGGER
    title: No breakpoint is left in
    pattern: '(^|;)\s*(breakpoint|i?pdb\.set_trace)\(\)'
  - id: PY-BARE-EXCEPT
    title: No bare except that only passes, since it swallows Ctrl-C too
    pattern: '^\s*except\s*:\s*pass\b'
`,
};
