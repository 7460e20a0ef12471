import { isDeepStrictEqual } from "node:util";
import { type Change, type ChangedFile, pathOf, type Side } from "@proofmark/diff-census";

/** How a change divides into tests, with all that selects and feeds them, and the code that they test. */
export interface Plan {
  tests: ChangedFile[];
  /** For each side's tests: the other side's `package.json` files, with this side's test settings. */
  manifests: Record<Side, Map<string, string>>;
  code: ChangedFile[];
  /** The code gained a way to end the process, which can end a test run. */
  addsExit: boolean;
  /** The code gained a way to have a test skipped. */
  addsSkip: boolean;
  /** Whether the base's tests may do otherwise than the head's. */
  differs: boolean;
}

const TEST_ROLES = new Set(["test", "fixture", "snapshot"]);
const RUNNER_SETTINGS =
  /(^|\/)((vitest|vite|jest|karma|playwright|ava)\.(config|conf|workspace|projects|setup)\b[^/]*|\.mocharc\b[^/]*|\.?pytest\.(ini|toml)|tox\.ini|conftest\.py|\.rspec|phpunit\.xml(\.dist)?|node\.config\.json)$/;
const PYTHON_PROJECT = /(^|\/)(pyproject\.toml|setup\.cfg)$/;
const PYTEST_SECTION = /^\[tool[.:]pytest.*(\n(?!\[).*)*/gm;
const BUILD_FILE = /(^|\/)(pom\.xml|build\.gradle(\.kts)?|Makefile|justfile|[\w-]*test[\w-]*\.sh)$/;
const SELECTS_TESTS = /test|surefire|exclude|include|skip/i;
const RUNNER_KEYS = ["jest", "mocha", "ava", "tap"];
const EXIT = /\b(process\.(exit|reallyExit)|os\._exit|os\.Exit|System\.exit|Runtime\.getRuntime\(\)\.halt)\(/;
const SKIP =
  /\b(SkipTest|pytest\.(skip|xfail|importorskip)|(TestAborted|AssumptionViolated|Skip)Exception|Assum(e|ptions)\.\w+|XCTSkip\w*|Minitest::Skip|Assert\.(Ignore|Inconclusive))\b/;

export async function planReruns(change: Change): Promise<Plan> {
  const plan: Plan = {
    tests: [],
    manifests: { base: new Map(), head: new Map() },
    code: [],
    addsExit: false,
    addsSkip: false,
    differs: false,
  };
  for (const file of change.files) {
    if (await isTestSide(change, file)) {
      plan.tests.push(file);
      // With only more tests, the base's have just run on the new code.
      plan.differs ||= file.role !== "test" || file.status !== "added" || RUNNER_SETTINGS.test(pathOf(file));
    } else if (file.role !== "docs" && !pathOf(file).startsWith(".proofmark/")) {
      plan.code.push(file);
      if (/(^|\/)package\.json$/.test(pathOf(file))) await splitManifest(change, file, plan);
      if (file.role !== "source") continue;
      const { added } = await change.lines(file);
      plan.addsExit ||= added.some(({ text }) => EXIT.test(text));
      plan.addsSkip ||= added.some(({ text }) => SKIP.test(text));
    }
  }
  plan.differs ||= plan.addsExit || plan.addsSkip || plan.manifests.base.size > 0;
  return plan;
}

async function isTestSide(change: Change, file: ChangedFile): Promise<boolean> {
  const paths = [file.oldPath ?? "", file.newPath ?? ""];
  const sides = [await change.read(file, "base"), await change.read(file, "head")];
  const roles = [file.role, ...sides.map((side) => (side.status === "text" ? side.role : ""))];
  if (roles.some((role) => TEST_ROLES.has(role)) || paths.some((path) => RUNNER_SETTINGS.test(path))) return true;
  if (PYTHON_PROJECT.test(pathOf(file))) {
    const [before, after] = sides.map((side) => (side.status === "text" ? side.text.match(PYTEST_SECTION) : null));
    return before?.join().trim() !== after?.join().trim();
  }
  if (file.status !== "modified" || !BUILD_FILE.test(pathOf(file))) return false;
  const { added, deleted } = await change.lines(file);
  return [...added, ...deleted].some(({ text }) => SELECTS_TESTS.test(text));
}

type Manifest = Record<string, unknown> & { scripts?: Record<string, unknown> };

/** The file also says how the code is found and built, so it cannot be swapped whole. */
async function splitManifest(change: Change, file: ChangedFile, { manifests }: Plan): Promise<void> {
  const [base, head] = [await manifestOf(change, file, "base"), await manifestOf(change, file, "head")];
  if (!base || !head || file.status !== "modified") return;
  if (isDeepStrictEqual(JSON.parse(withTestsOf(base, head)), head)) return;
  manifests.base.set(pathOf(file), withTestsOf(base, head));
  manifests.head.set(pathOf(file), withTestsOf(head, base));
}

function withTestsOf(tests: Manifest, code: Manifest): string {
  const scriptsOf = ({ scripts = {} }: Manifest, forTests: boolean) =>
    Object.entries(scripts).filter(([name]) => /test|spec|unit/.test(name) === forTests);
  const scripts =
    (tests.scripts || code.scripts) && Object.fromEntries([...scriptsOf(code, false), ...scriptsOf(tests, true)]);
  return JSON.stringify({ ...code, scripts, ...Object.fromEntries(RUNNER_KEYS.map((key) => [key, tests[key]])) });
}

async function manifestOf(change: Change, file: ChangedFile, side: Side): Promise<Manifest | undefined> {
  const content = await change.read(file, side);
  try {
    return content.status === "text" ? (JSON.parse(content.text) ?? undefined) : undefined;
  } catch {
    return undefined;
  }
}
