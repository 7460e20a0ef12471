import type { Side } from "@proofmark/diff-census";
import type { ConfigContext } from "../../reader";
import { resolvePath } from "../paths";
import { sourceOf } from "../sources";

const USUAL_FILES =
  "pyproject.toml setup.cfg tox.ini pytest.ini mypy.ini .coveragerc tsconfig.json Cargo.toml .cargo/config.toml .swiftlint.yml .nycrc .nycrc.json .c8rc.json".split(
    " ",
  );
const MAX_CHANGED_FILES = 50;

/** The text of the settings files to or from which a flag may have moved: the usual ones, and those that changed. */
export async function settingsText(directory: string, side: Side, context: ConfigContext): Promise<string> {
  const changed = context.change.files
    .flatMap(({ role, oldPath, newPath }) => (role === "config" && (side === "base" ? oldPath : newPath)) || [])
    .filter((path) => !sourceOf(path))
    .slice(0, MAX_CHANGED_FILES);
  const paths = new Set([...changed, ...USUAL_FILES.flatMap((name) => [name, resolvePath(directory, name)])]);
  const files = await Promise.all([...paths].map((path) => context.read(path, side)));
  return files.map((file) => file?.text ?? "").join("\n");
}
