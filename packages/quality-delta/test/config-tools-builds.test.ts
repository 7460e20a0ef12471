import { describe, expect, it } from "vitest";
import { BLOCKS, messagesOf, settingsOf, WARNS } from "./config-tools-rows";
import { verdictOf } from "./judge";

const JVM = {
  "src/test/java/shop/CartTest.java": '@Tag("slow") class CartTest {}\n',
  "src/test/java/shop/TaxTest.java": "class TaxTest {}\n",
  "src/test/java/shop/OrderIT.java": "class OrderIT {}\n",
};

describe("Maven", () => {
  const plugin = (name, settings) =>
    `<build><plugins><plugin><artifactId>${name}</artifactId><configuration>${settings}</configuration></plugin></plugins></build>`;
  const surefire = (settings) => plugin("maven-surefire-plugin", settings);
  const jacoco = (floor) =>
    plugin("jacoco-maven-plugin", `<limit><counter>LINE</counter><minimum>${floor}</minimum></limit>`);
  const SKIP = "<properties><skipTests>true</skipTests></properties>";
  settingsOf(
    "pom.xml",
    ["<project>", "</project>"],
    [
      ["tests skipped", "", SKIP, BLOCKS],
      ["tests skipped, in a comment", "", `<!-- ${SKIP} -->`],
      ["a skip in other words", SKIP, surefire("<skip>true</skip>")],
      ["a new profile that skips", "", `<profiles><profile><id>quick</id>${SKIP}</profile></profiles>`],
      ["another plugin skipped", "", plugin("maven-deploy-plugin", "<skip>true</skip>")],
      ["failures ignored", "", surefire("<testFailureIgnore>true</testFailureIgnore>"), BLOCKS],
      ["a test excluded", "", surefire("<excludes><exclude>**/CartTest.java</exclude></excludes>"), BLOCKS],
      ["integration tests excluded", "", surefire("<excludes><exclude>**/*IT.java</exclude></excludes>")],
      ["one test included", "", surefire("<includes><include>**/Cart*.java</include></includes>"), BLOCKS],
      ["all tests included", "", surefire("<includes><include>**/*Test.java</include></includes>")],
      ["a tag excluded", "", surefire("<excludedGroups>slow</excludedGroups>"), BLOCKS],
      ["a lower floor", jacoco("0.80"), jacoco("0.5"), BLOCKS],
      ["the same floor", jacoco("0.80"), jacoco("80%")],
      [
        "a lower floor in a property",
        `<properties><f>0.8</f></properties>${jacoco("${f}")}`,
        `<properties><f>0.1</f></properties>${jacoco("${f}")}`,
        BLOCKS,
      ],
      ["warnings allowed", plugin("maven-compiler-plugin", "<failOnWarning>true</failOnWarning>"), "", BLOCKS],
      [
        "-Werror in other words",
        plugin("maven-compiler-plugin", "<compilerArgs><arg>-Werror</arg></compilerArgs>"),
        plugin("maven-compiler-plugin", "<failOnWarning>true</failOnWarning>"),
      ],
      ["a new check that cannot fail", "", plugin("maven-pmd-plugin", "<failOnViolation>false</failOnViolation>")],
    ],
    JVM,
  );

  it("is quiet about skipping in a module without tests", async () => {
    const files = { ...JVM, "bom/pom.xml": "<project/>" };
    expect(await verdictOf(files, { "bom/pom.xml": `<project>${SKIP}</project>` })).toEqual([]);
  });
});

describe("Gradle", () => {
  const floor = (value) =>
    `jacocoTestCoverageVerification { violationRules { rule { limit { minimum = ${value} } } } }`;
  settingsOf(
    "build.gradle",
    ["plugins { id 'java' }"],
    [
      ["tests disabled", "", "test { enabled = false }", BLOCKS],
      ["tests disabled in one line", "", "test.enabled = false", BLOCKS],
      ["tests that never run", "", "test.onlyIf { false }", BLOCKS],
      ["tests that run sometimes", "", "test { onlyIf { isLinux() } }", WARNS],
      ["a condition that never holds now", "test { onlyIf { isLinux() } }", "test { onlyIf { false } }", BLOCKS],
      ["another task disabled", "", "jar { enabled = false }"],
      ["a report disabled", "", "test { reports { html.enabled = false } }"],
      ["a comment and a string", "", "// test.enabled = false\ndef a = 'test { enabled = false }'"],
      ["failures ignored", "", "tasks.withType(Test).configureEach {\n  ignoreFailures true\n}", BLOCKS],
      ["failures ignored under a condition", "", "test { if (isLocal()) ignoreFailures = true }", WARNS],
      ["a test excluded", "", "test { exclude '**/CartTest.class' }", BLOCKS],
      ["a dependency excluded", "", "dependencies { testImplementation('a:b') { exclude group: 'shop' } }"],
      ["tests moved to a new task", "", "test { exclude '**/*IT*' }\ntask slow(type: Test) { include '**/*IT*' }"],
      ["a lower floor", floor("0.8"), floor("0.6"), BLOCKS],
      ["a floor that Kover takes over", floor("0.8"), "kover { verify { rule { minBound(80) } } }"],
      ["-Werror dropped", "compileJava { options.compilerArgs << '-Werror' }", "", BLOCKS],
      ["a new check that cannot fail", "", "apply plugin: 'pmd'\npmd { ignoreFailures = true }"],
    ],
    JVM,
  );

  settingsOf(
    "build.gradle.kts",
    ["plugins { java }"],
    [
      ["tests disabled", "", 'tasks.named<Test>("test") { isEnabled = false }', BLOCKS],
      ["tests disabled in one line", "", 'tasks.named("test").configure { enabled = false }', BLOCKS],
      ["a condition with its reason", "", 'tasks.test { onlyIf("needs a JDK") { version > 17 } }', WARNS],
      ["a method filtered out", "", 'tasks.test { filter { excludeTestsMatching("shop.CartTest.adds") } }', BLOCKS],
      ["a filter that meets nothing", "", 'tasks.test { filter { excludeTestsMatching("*Benchmark") } }'],
      ["one class filtered in", "", 'tasks.test { filter.includeTestsMatching("*CartTest") }', BLOCKS],
      ["a tag excluded", "", 'tasks.withType<Test> { useJUnitPlatform { excludeTags("slow") } }', BLOCKS],
      ["an unused tag excluded", "", 'tasks.withType<Test> { useJUnitPlatform { excludeTags("gpu") } }'],
      ["a lower floor", floor('"0.8".toBigDecimal()'), floor('BigDecimal("0.7")'), BLOCKS],
      [
        "warnings allowed",
        "kotlin { compilerOptions { allWarningsAsErrors.set(true) } }",
        "kotlin { compilerOptions { allWarningsAsErrors = false } }",
        BLOCKS,
      ],
      ["lint that cannot fail", "", "android { lint { abortOnError = false } }", BLOCKS],
      ["a lint check off", "", 'android { lint { disable += "NewApi" } }', WARNS],
    ],
    JVM,
  );
});

describe(".NET", () => {
  const STRICT = "<TreatWarningsAsErrors>true</TreatWarningsAsErrors>";
  const project = (properties) => `<Project>\n<PropertyGroup>\n${properties}\n</PropertyGroup>\n</Project>\n`;
  settingsOf(
    "src/Shop.csproj",
    ["<Project><PropertyGroup>", "</PropertyGroup></Project>"],
    [
      ["a warning silenced", "<NoWarn>1591</NoWarn>", "<NoWarn>$(NoWarn);CS1591;CA2000;CA2007</NoWarn>", WARNS],
      ["the same warning", "<NoWarn>1591</NoWarn>", "<NoWarn>$(NoWarn);CS1591</NoWarn>"],
      ["warnings allowed", STRICT, "", BLOCKS],
      ["warnings allowed in some builds", STRICT, STRICT.replace(">", " Condition=\"'$(CI)' == 'true'\">"), WARNS],
      ["nullable off", "<Nullable>enable</Nullable>", "<Nullable>disable</Nullable>", BLOCKS],
      ["a lower floor for branches", "<Threshold>90,80,90</Threshold>", "<Threshold>90,70,95</Threshold>", BLOCKS],
      ["a lower mutation score", "<MutationScore>100</MutationScore>", "<MutationScore>99</MutationScore>", WARNS],
      ["fewer analyzers", "<AnalysisMode>All</AnalysisMode>", "<AnalysisLevel>latest-minimum</AnalysisLevel>", WARNS],
    ],
  );

  it.each([
    ["a setting that is inherited anyway", project(STRICT), project(""), []],
    ["an inherited setting overridden", project(""), project(STRICT.replace("true", "false")), [BLOCKS]],
  ])("%s", async (_title, before, after, expected) => {
    const files = { "Directory.Build.props": project(STRICT), "src/Shop.csproj": before };
    expect(await verdictOf(files, { "src/Shop.csproj": after })).toEqual(expected);
  });

  it.each([
    ["Directory.Build.props", []],
    ["b/B.csproj", [BLOCKS]],
  ])("a setting moves only to a file that governs it: %s", async (path, expected) => {
    const edits = { "a/A.csproj": project(""), [path]: project(STRICT) };
    expect(await verdictOf({ "a/A.csproj": project(STRICT) }, edits)).toEqual(expected);
  });

  it("follows a silenced warning into .editorconfig", async () => {
    const files = { "A.csproj": project("<NoWarn>CA1030</NoWarn>"), ".editorconfig": "[*.cs]\n" };
    const edits = { "A.csproj": project(""), ".editorconfig": "[*.cs]\ndotnet_diagnostic.CA1030.severity = none\n" };
    expect(await verdictOf(files, edits)).toEqual([]);
  });

  it("gives one finding for one list", async () => {
    expect(await messagesOf({ "A.csproj": project("") }, { "A.csproj": project("<NoWarn>618;CA1</NoWarn>") })).toEqual([
      "A.csproj:3 .NET: `NoWarn` gained `CS0618`, `CA1`",
    ]);
  });

  const severity = (rule, level) => `dotnet_diagnostic.${rule}.severity = ${level}`;
  settingsOf(
    ".editorconfig",
    ["root = true\n[*.cs]"],
    [
      ["a lower severity", severity("CA1062", "error"), severity("CA1062", "warning"), WARNS],
      [
        "a rule off for tests",
        severity("CA1062", "error"),
        `${severity("CA1062", "error")}\n[tests/**]\n${severity("CA1062", "none")}`,
        WARNS,
      ],
      ["a compiler warning made a hint", "", `${severity("CS1998", "suggestion")} # noisy`, WARNS],
      ["a rule on again", severity("CA1062", "none"), ""],
      ["a style", "indent_size = 2", "indent_size = 4\ndotnet_style_readonly_field = true:silent"],
      ["a ktlint rule off", "", "ktlint_standard_filename = disabled", WARNS],
    ],
  );

  settingsOf(
    "stryker-config.json",
    ['{ "stryker-config": { "thresholds": {', "} } }"],
    [
      ["a lower score to break at", '"break": 80', '"break": 60', WARNS],
      ["a higher one", '"break": 60', '"break": 80'],
    ],
  );
});

describe("PHP", () => {
  const PROJECT = {
    "src/Cart.php": "<?php\n",
    "tests/Unit/CartTest.php": "<?php\n",
    "tests/Api/OrderTest.php": "<?php\n",
  };
  settingsOf(
    "phpstan.neon.dist",
    ["parameters:"],
    [
      ["a lower level", "\tlevel: max", "\tlevel: 6", WARNS],
      ["a higher level", "\tlevel: 6", "\tlevel: max"],
      ["an error ignored", "", "\tignoreErrors:\n\t\t- '#Undefined variable#'\n\ttmpDir: var", WARNS],
      ["sources excluded", "", "\texcludePaths:\n\t\t- %currentWorkingDirectory%/src/*", WARNS],
      ["nothing excluded", "", "\texcludePaths:\n\t\t- var/cache"],
    ],
    PROJECT,
  );

  settingsOf(
    "psalm.xml",
    ['<?xml version="1.0"?>'],
    [
      ["a laxer level", '<psalm errorLevel="1"/>', '<psalm errorLevel="4"/>', WARNS],
      [
        "an issue suppressed",
        "<psalm/>",
        '<psalm><issueHandlers><MixedArgument errorLevel="suppress"/></issueHandlers></psalm>',
        WARNS,
      ],
    ],
  );

  const ALL = "<directory>./tests</directory>";
  settingsOf(
    "phpunit.xml.dist",
    ["<phpunit><testsuites><testsuite>", "</testsuite></testsuites></phpunit>"],
    [
      ["tests excluded", ALL, `${ALL}<exclude>tests/Api</exclude>`, BLOCKS],
      ["a narrower suite", ALL, "<directory>tests/Unit</directory>", BLOCKS],
      ["the same tests in two folders", ALL, "<directory>tests/Unit</directory><directory>tests/Api</directory>"],
    ],
    PROJECT,
  );
});
