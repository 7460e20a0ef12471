packages:
  - packages/*
  - apps/*

engineStrict: true

# Nothing here needs an install script: grammars are used as WebAssembly, never as native addons.
ignoredBuiltDependencies:
  - esbuild
  - "@tree-sitter-grammars/tree-sitter-kotlin"
  - tree-sitter-c
  - tree-sitter-objc

overrides:
  # The version that knip asks for declares Node 22.
  knip>strip-json-comments: 5.0.3
