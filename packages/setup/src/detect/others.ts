import type { Found, Look } from "./found";

export function pythonChecks(look: Look): Found[] {
  const settings = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"]
    .map(look)
    .join("\n");
  const uses = (tool: string, ...files: string[]) =>
    new RegExp(`\\b${tool}\\b`).test(settings) || files.some((file) => look(file) !== undefined);
  const manager = ["uv", "poetry", "pdm"].find((name) => look(`${name}.lock`) !== undefined);
  const run = (tool: string) =>
    manager ? [manager, "run", tool] : [look(`.venv/bin/${tool}`) === undefined ? tool : `.venv/bin/${tool}`];
  const junit = ".proofmark/cache/pytest.xml";
  return [
    look("mypy.ini") !== undefined || /^\[(tool\.)?mypy\]/m.test(settings)
      ? { id: "types", command: [...run("mypy"), ...(/^files\b/m.test(settings + look("mypy.ini")) ? [] : ["."])] }
      : [],
    uses("ruff", "ruff.toml", ".ruff.toml") ? { id: "lint", command: [...run("ruff"), "check", "--no-fix"] } : [],
    uses("pytest", "pytest.ini", "conftest.py")
      ? { id: "test", command: [...run("pytest"), `--junitxml=${junit}`], junit }
      : [],
  ].flat();
}

export function buildToolChecks(look: Look): Record<string, Found[]> {
  const has = (...files: string[]) => files.some((file) => look(file) !== undefined);
  const wrapped = (wrapper: string, plain: string) => (has(wrapper) ? `./${wrapper}` : plain);
  const test = (when: boolean, command: string, more: Partial<Found> = {}): Found[] =>
    when ? [{ id: "test", command: command.split(" "), ...more }] : [];
  return {
    go: [...test(has("go.mod"), "go vet ./...", { id: "lint" }), ...test(has("go.mod"), "go test ./...")],
    rust: test(has("Cargo.toml"), "cargo test"),
    maven: test(has("pom.xml"), `${wrapped("mvnw", "mvn")} --batch-mode test`, {
      junit: "**/target/surefire-reports/TEST-*.xml",
    }),
    gradle: test(has("build.gradle", "build.gradle.kts"), `${wrapped("gradlew", "gradle")} test`),
    swift: test(has("Package.swift"), "swift test"),
    ruby: has(".rspec")
      ? test(true, "bundle exec rspec")
      : test(has("Gemfile") && has("Rakefile") && has("test"), "bundle exec rake test"),
    php: test(has("phpunit.xml", "phpunit.xml.dist"), "vendor/bin/phpunit"),
  };
}
