name: Proofmark
description: Tells you whether a change is done, and what was not checked. It needs no token.

inputs:
  command:
    description: The command to run, such as `check`, `exceptions` or `audit verify`
    default: check
  args:
    description: Its flags, split at white space. Quotes and globs reach it as they are
    default: ""
  working-directory:
    description: The checkout to judge
    default: .
  package:
    description: >-
      What to install: proofmark@X.Y.Z, git+URL#COMMIT or a tarball's URL.
      By default the Action builds the source that its own ref names
    default: ""

runs:
  using: composite
  steps:
    - name: Install Proofmark
      id: install
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROOFMARK_PACKAGE: ${{ inputs.package }}
      run: |
        refuse() {
          echo "::error title=Proofmark::$1"
          exit 2
        }
        checkout=$(pwd -P)
        while [[ -n $checkout && ! -e $checkout/.git ]]; do checkout=${checkout%/*}; done
        is_in_checkout() { [[ -n $checkout && $(cd "$1" 2> /dev/null && pwd -P)/ == "$checkout"/* ]]; }

        # The change has no say in what judges it: not through its programs on the PATH, nor through its npm settings.
        IFS=: read -r -a folders <<< "$PATH"
        trusted=""
        for folder in "${folders[@]}"; do
          if [[ $folder == /* ]] && ! is_in_checkout "$folder"; then trusted+=${trusted:+:}$folder; fi
        done
        PATH=$trusted
        cd "$(mktemp -d "$RUNNER_TEMP/proofmark.XXXXXX")"

        node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 1000 + +b < 20019 ? 1 : 0)' ||
          refuse "Node 20.19 or later is needed. Add actions/setup-node before this step."

        pinned='^(proofmark@[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?|git\+[a-z]+://.+#[0-9a-f]{40}|(https?|file)://.+\.tgz)$'
        if [[ -n $PROOFMARK_PACKAGE ]]; then
          [[ $PROOFMARK_PACKAGE =~ $pinned ]] ||
            refuse "The package input names no fixed build. Give proofmark@X.Y.Z, git+URL#COMMIT or the URL of a .tgz."
          npm install --prefix . --no-audit --no-fund "$PROOFMARK_PACKAGE"
          main=$(node -p 'const dir = path.resolve("node_modules", Object.keys(require("./package.json").dependencies)[0]);
            path.join(dir, require(path.join(dir, "package.json")).bin.proofmark)')
        else
          if is_in_checkout "$GITHUB_ACTION_PATH"; then
            refuse "This copy of the Action is inside the checkout that it would judge. Use it from its own repository, at a commit."
          fi
          node "$GITHUB_ACTION_PATH/scripts/start.mjs" --version
          main=$GITHUB_ACTION_PATH/apps/cli/dist/main.cjs
        fi
        printf 'node=%s\nmain=%s\n' "$(node -p process.execPath)" "$main" >> "$GITHUB_OUTPUT"
    - name: Run Proofmark
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROOFMARK_NODE: ${{ steps.install.outputs.node }}
        PROOFMARK_MAIN: ${{ steps.install.outputs.main }}
        PROOFMARK_COMMAND: ${{ inputs.command }}
        PROOFMARK_ARGS: ${{ inputs.args }}
      run: |
        read -r -d '' -a words <<< "$PROOFMARK_COMMAND $PROOFMARK_ARGS" || true
        if [[ ${words[0]} == check && " ${words[*]} " != *" --format"* && " ${words[*]} " != *" --json "* ]]; then
          words+=(--format github)
        fi
        exec "$PROOFMARK_NODE" "$PROOFMARK_MAIN" "${words[@]}"
