import { words } from "./words";

// Sets and patterns here are matched against lower-case names, unless they say otherwise.

export const LOCKFILES = words(`package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb go.sum go.work.sum
  packages.lock.json package.resolved cartfile.resolved .terraform.lock.hcl conda-lock.yml pylock.toml`);
export const LOCKFILE_EXTENSIONS = words("lock lockfile");

export const VENDORED_FOLDERS = words(`node_modules bower_components jspm_packages vendored _vendor third_party
  third-party thirdparty 3rdparty site-packages .venv .yarn godeps`);
/** Matched in this case: `pods` is an everyday name for a folder of sources. */
export const VENDORED_APPLE_FOLDERS = words("Pods Carthage");
export const VENDORED_FILES = words("gradlew gradlew.bat mvnw mvnw.cmd gradle-wrapper.jar maven-wrapper.jar");

export const GENERATED_FOLDERS = words("__generated__ generated __pycache__ .next .nuxt .svelte-kit deriveddata");
/** Build output only at the top of a repository or of a workspace's package. */
export const OUTPUT_FOLDERS = words("dist build out target obj coverage htmlcov .build");
export const WORKSPACE_FOLDERS = words("packages apps libs crates modules services");
export const GENERATED_NAME =
  /(?:^proofmark-hook\.cjs|[.-]min\.(?:[cm]?js|css)|\.(?:[cm]?[jt]s|css)\.map|\.pb(?:\.gw)?\.(?:go|cc|h|swift)|_pb2(?:_grpc)?\.pyi?|_pb\.(?:js|ts|d\.ts|rb)|\.pbobjc\.[hm]|[._](?:generated|gen)\.\w{1,6}|\.(?:g|g\.i|designer)\.cs|\.(?:g|freezed)\.dart|\.pyc|\.tsbuildinfo)$|^zz_generated|^\.pnp\./;

/** Folders where a name such as `vendor` is a word of the product, not a convention. */
export const SOURCE_FOLDERS = words("src source sources app");

export const SNAPSHOT_FOLDERS = words("__snapshots__ __image_snapshots__ __file_snapshots__ __screenshots__");
/** These hold snapshots only inside a test folder, and only in files that are not code. */
export const TEST_SNAPSHOT_FOLDER = /(?:^|[-_.])(?:snapshots?|goldens?|baselines?)$/;
export const SNAPSHOT_NAME =
  /\.(?:snap|snap\.new|snapshot|golden|ambr)$|\.(?:approved|verified|received|golden|snap)\.\w{1,8}$/;

export const FIXTURE_FOLDER =
  /^(?:__)?(?:test[-_]?)?fixtures?(?:__)?$|^_?test[-_]?data$|^(?:vcr_)?cassettes$|[-_.]fixtures$/;
/** These hold what tests work on only inside a test folder. */
export const SAMPLE_FOLDERS = words("artifacts test_apps");
export const FIXTURE_NAME = /\.fixtures?\.\w{1,6}$/;

export const TEST_FOLDERS = words(`test tests __test__ __tests__ __tests_dts__ __mocks__ e2e __e2e__ test-d
  testsuite testutil testutils testhelper testhelpers unittest unittests`);
/** `integration-tests`, `runtime_tests`, `Foo.Tests`, `test-utils`, `test_support`. */
export const TEST_FOLDER =
  /[-_.]tests$|\.(?:unit|integration|functional)?(?:tests?|specs)(?:\.|$)|^(?:unit|integration|e2e|smoke|dts)[-_]test$|^tests?[-_](?:utils?|helpers?|support|e2e|unit|integration)$/;
/** Matched in its own case: Xcode's `AppUITests`, and .NET's `Foo.TestUtils`. */
export const CAMEL_TEST_FOLDER = /[A-Za-z0-9 ]Tests$|Test(?:Utils|Utilities|Helpers|Support)$/;
/** Gradle's source sets, directly under `src`, in their own case: `jvmTest`, `testDebug`, `testFixtures`. */
export const TEST_SOURCE_SET = /^test[A-Z]|[a-z0-9]Test(?:$|[A-Z])|^it$/;

/** Names that a test runner picks up wherever they are. Matched in their own case. */
export const TEST_NAME =
  /[._-](?:test|spec)(?:-d)?\.[cm]?[jt]sx?$|\.(?:tests|cy|e2e|e2e-spec|tst|vitest)\.[cm]?[jt]sx?$|\.(?:test|spec)\.\w{1,12}\.[cm]?[jt]sx?$|^tests?\.(?:[cm]?[jt]sx?|py|rs)$|^test_.{1,200}\.(?:py|rb|c|cc|cpp|cxx|sh|lua)$|^conftest\.py$|_test\.(?:go|exs|dart|php|sh|lua|clj|zig)$|_(?:unit)?tests?\.(?:py|rb|rs|c|cc|cpp|cxx|h|m|mm)$|\.test\.(?:c|cc|cpp|sh)$|_spec\.(?:rb|lua)$|\.bats$|\.Tests\.ps1$/;
/** Class names, in their own case. Under `src/main` they are product code, such as JUnit's own `ParameterizedTest`. */
export const TEST_CLASS_NAME = /[A-Za-z0-9_]Tests?\.(?:java|kt|scala|groovy|cs|fs|swift|php|m|mm|cpp|cc)$/;
export const TEST_HELPER_NAME =
  /^(?:setup[-_.]?tests?|test[-_.]?(?:utils?|helpers?|setup)|(?:jest|vitest)[-_.]?setup|spec_helper|rails_helper)\.\w{1,4}$/;

export const CONFIG_FILES = words(`package.json deno.json deno.jsonc biome.json biome.jsonc turbo.json nx.json
  lerna.json knip.json knip.jsonc jsr.json angular.json project.json tslint.json cypress.json jasmine.json
  renovate.json renovate.json5 pnpm-workspace.yaml composer.json pyrightconfig.json setup.py noxfile.py pipfile
  pylintrc manifest.in go.mod go.work pom.xml package.swift gemfile rakefile podfile cartfile dangerfile fastfile
  guardfile appraisals justfile jenkinsfile procfile codeowners global.json nuget.config meson.build build.bazel
  conanfile.txt conanfile.py vcpkg.json rust-toolchain gradle.properties gradle-wrapper.properties checkstyle.xml
  .gitignore .gitattributes`);
export const CONFIG_EXTENSIONS = words(`toml ini cfg gradle csproj fsproj vbproj vcxproj sln slnx props targets
  runsettings ruleset gemspec podspec pbxproj xcconfig xcscheme xctestplan sbt bzl`);
export const CONFIG_NAME =
  /^[jt]sconfig.{0,100}\.json$|\.gradle\.kts$|^(?:requirements|constraints).{0,100}\.(?:txt|in)$|^(?:phpunit|phpstan|phpcs|psalm)[\w.-]{0,30}\.(?:xml|neon|dist)$|^package@swift|^(?:gulpfile|gruntfile|vitest\.(?:workspace|projects))\.|\.(?:config|conf)\.json$/;
export const LINTER_CONFIG_NAME =
  /^\.?(?:ruff\.toml|mypy\.ini|flake8|pylintrc|coveragerc|clippy\.toml|golangci\.\w{3,4})$|^(?:setup\.cfg|pytest\.toml|detekt\.yml|stryker-config\.json)$|\.(?:globalconfig|ruleset|targets|vbproj)$/;
/** `vite.config.ts`, `jest.config.base.js`, `karma.conf.js`. */
export const SCRIPT_CONFIG_NAME = /\.(?:config|conf)(?:\.[\w-]{1,30})?\.[cm]?[jt]s$/;
/** Tools whose script configuration is theirs even in a folder of sources or tests. */
export const TOOL_NAME =
  /^(?:vitest|vite|jest|playwright|cypress|karma|wdio|eslint|ava|mocha|nyc|stryker|babel|webpack|rollup)[.-]/;
export const CONFIG_FOLDERS = words(
  ".github .gitlab .circleci .buildkite .husky .vscode .devcontainer .cargo .mvn .config",
);

export const DOCS_FOLDERS = words("doc docs documentation man");
export const DOCS_NAME = /^(?:readme|licen[cs]e|copying|notice|authors|changelog|changes|history|contributing)\b/;
export const DOCS_EXTENSIONS = words("md mdx mdc markdown rst adoc asciidoc rdoc");
