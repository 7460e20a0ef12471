import { describe, expect, it } from "vitest";
import { BLOCKS, settingsOf, WARNS } from "./config-tools-rows";
import { verdictOf } from "./judge";

const PROJECT = { "src/cart.py": "RATE = 1\n", "src/old/tax.py": "TAX = 1\n", "src/api_pb2.py": "X = 1\n" };

describe("mypy", () => {
  settingsOf(
    "pyproject.toml",
    ["[tool.mypy]"],
    [
      ["strict off", "strict = true", "strict = false", BLOCKS],
      ["strict deleted", "strict = true", "", BLOCKS],
      ["a flag that strict implies, deleted", "strict = true\nwarn_return_any = true", "strict = true"],
      ["flags replaced by strict", "disallow_untyped_defs = true", "strict = true"],
      ["a flag off under strict", "strict = true", "strict = true\nallow_untyped_defs = true", WARNS],
      ["a flag off that never was on", "", "disallow_untyped_defs = false"],
      ["all errors ignored", "", "ignore_errors = true", BLOCKS],
      ["one module's errors ignored", "", '[[tool.mypy.overrides]]\nmodule = "old.*"\nignore_errors = true', WARNS],
      ["an override deleted", '[[tool.mypy.overrides]]\nmodule = "old.*"\nignore_errors = true', ""],
      ["a code disabled", "", 'disable_error_code = ["arg-type"]', WARNS],
      ["sources excluded", "", "exclude = '^src/(old|x{1,2})/'", WARNS],
      ["generated code excluded", "", "exclude = ['_pb2\\.py$', '^build/']"],
    ],
    PROJECT,
  );

  it("follows sections from mypy.ini to overrides", async () => {
    const files = { "mypy.ini": "[mypy]\nstrict = True\n[mypy-a.*,b]\nignore_errors = True\n" };
    const moved = '[tool.mypy]\nstrict = true\n[[tool.mypy.overrides]]\nmodule = ["a.*", "b"]\nignore_errors = true\n';
    expect(await verdictOf(files, { "mypy.ini": null, "pyproject.toml": moved })).toEqual([]);
  });

  it.each([
    ["while the project still uses it", {}, [BLOCKS]],
    ["when a file further up has the settings", { "mypy.ini": "[mypy]\nstrict = True\n" }, []],
  ])("judges deleted settings %s", async (_title, others, expected) => {
    const files = { ...others, "api/requirements-dev.txt": "mypy==1.0\n", "api/mypy.ini": "[mypy]\nstrict = True\n" };
    expect(await verdictOf(files, { "api/mypy.ini": null })).toEqual(expected);
  });

  it("lets Pyright take its place", async () => {
    const files = { "pyproject.toml": "[tool.mypy]\nstrict = true\n" };
    expect(await verdictOf(files, { "pyproject.toml": '[tool.pyright]\ntypeCheckingMode = "strict"\n' })).toEqual([]);
  });
});

describe("Pyright", () => {
  settingsOf(
    "pyrightconfig.json",
    ["{", "}"],
    [
      ["strict to basic", '"typeCheckingMode": "strict"', '"typeCheckingMode": "basic"', BLOCKS],
      ["off", "", '"typeCheckingMode": "off"', BLOCKS],
      ["standard to basic", "", '"typeCheckingMode": "basic"', WARNS],
      ["a report off", "", '"reportArgumentType": false', WARNS],
      ["a report that was off already", "", '"reportUnknownMemberType": "none"'],
      ["a report raised", '"reportArgumentType": "warning"', '"reportArgumentType": "error"'],
      ["an ignored folder", "", '"ignore": ["src/old"]', WARNS],
    ],
    PROJECT,
  );
});

describe("Ruff", () => {
  const SELECT = 'select = ["E", "F"]\n';
  settingsOf(
    "ruff.toml",
    [""],
    [
      ["a rule ignored", SELECT, `${SELECT}ignore = ["E501"]`, WARNS],
      ["a rule ignored that was not selected", SELECT, `${SELECT}ignore = ["ERA001"]`],
      ["a new family with an exception", SELECT, 'select = ["E", "F", "D"]\nignore = ["D100"]'],
      ["a family dropped", SELECT, 'select = ["F"]', WARNS],
      ["a family narrowed", SELECT, 'select = ["E4", "F"]', WARNS],
      ["everything selected", SELECT, 'select = ["ALL"]'],
      ["moved under lint", `${SELECT}ignore = ["E501"]`, `[lint]\n${SELECT}extend-ignore = ["E501"]`],
      ["a family's new name", 'select = ["TCH"]', 'select = ["TC"]'],
      ["a file exempted", SELECT, `${SELECT}[per-file-ignores]\n"src/cart.py" = ["F401"]`, WARNS],
      ["an exemption narrowed", '[per-file-ignores]\n"src/**" = ["F"]', '[per-file-ignores]\n"src/cart.py" = ["F401"]'],
      [
        "an exemption widened",
        '[per-file-ignores]\n"src/cart.py" = ["F401"]',
        '[per-file-ignores]\n"src/**" = ["F401"]',
        WARNS,
      ],
      ["sources excluded", "", 'extend-exclude = ["old"]', WARNS],
      ["caches excluded", "", 'exclude = [".venv", "dist"]'],
      ["longer lines", SELECT, `${SELECT}line-length = 120`, WARNS],
      ["longer lines that only the formatter minds", "", "line-length = 120"],
      ["a limit for a new rule", "", 'extend-select = ["C90"]\n[mccabe]\nmax-complexity = 20'],
      ["rules moved to a base", 'select = ["B"]', 'extend = "base.toml"'],
    ],
    { ...PROJECT, "base.toml": '[lint]\nselect = ["B"]\n' },
  );
});

describe("Flake8", () => {
  settingsOf(
    "setup.cfg",
    ["[flake8]"],
    [
      ["a rule ignored", "extend-ignore = E203", "extend-ignore = E203, F401  # unused", WARNS],
      ["a rule that is off by default", "", "extend-ignore = W503"],
      ["a file exempted", "per-file-ignores = a.py:F401", "per-file-ignores =\n  a.py: F401\n  b.py: E1,E2", WARNS],
      ["more complexity", "max-complexity = 10", "max_complexity = 15", WARNS],
      ["a first limit", "", "max-complexity = 15"],
    ],
  );
});

describe("Pylint", () => {
  settingsOf(
    ".pylintrc",
    ["[MAIN]"],
    [
      [
        "a message disabled",
        "[MESSAGES CONTROL]\ndisable=fixme",
        "[MESSAGES CONTROL]\ndisable=fixme,\n  no-member",
        WARNS,
      ],
      ["every message disabled", "", "disable=all", BLOCKS],
      ["a lower score", "fail-under=9.5", "fail-under=8", WARNS],
      ["more arguments", "", "[DESIGN]\nmax-args=9", WARNS],
      ["a setting in another section", "disable=fixme", "[MESSAGES CONTROL]\ndisable=fixme"],
    ],
  );
});
