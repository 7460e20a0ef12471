checks:
  - id: types
    command: [node, node_modules/typescript/bin/tsc, --noEmit]
    paths: ["{apps,packages}/*/src/**", "tsconfig*.json", pnpm-lock.yaml]
    cache: { kind: static, toolInputs: [node_modules] }
    required: true
  - id: lint
    command: [node_modules/.bin/biome, ci, --error-on-warnings, .]
    required: true
  - id: build
    command: [node, scripts/build.mjs]
    required: true
  - id: test
    command:
      [
        node,
        node_modules/vitest/vitest.mjs,
        run,
        --reporter=dot,
        --reporter=junit,
        --outputFile=.proofmark/cache/junit.xml,
      ]
    junit: .proofmark/cache/junit.xml
    timeoutMs: 900000
    required: true
protectedFiles: [.ci, scripts/test.mjs, "vitest*.config.ts"]
