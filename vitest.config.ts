import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));

export default defineConfig({
  plugins: [
    {
      name: "markdown-as-text",
      transform: (text, file) => (file.endsWith(".md") ? `export default ${JSON.stringify(text)};` : undefined),
    },
  ],
  resolve: {
    // Tests read the sources, so that one package's tests need no build of the others.
    alias: [
      { find: /^@proofmark\/([a-z-]+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^@test\/([a-z-]+)$/, replacement: `${root}test/support/$1.ts` },
    ],
  },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "test/*.test.ts"],
    // Each worker loads the sources and the grammars once.
    isolate: false,
    // Tests often wait for a process, a lock or the disk.
    maxWorkers: availableParallelism() + 1,
    // Optimising fifteen grammars in each worker costs more than it saves, and a large worker is slow to start git.
    execArgv: ["--no-wasm-dynamic-tiering", "--no-wasm-tier-up", "--max-old-space-size=1024"],
    globalSetup: ["test/support/scratch.ts"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
