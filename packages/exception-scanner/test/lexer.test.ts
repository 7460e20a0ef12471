import { LANGUAGES } from "@proofmark/core";
import { lexComments } from "@proofmark/exception-scanner";
import fc from "fast-check";
import { expect, it } from "vitest";

// Each text has real comments that say "yes", and look-alikes that say "no".
it.each([
  ["python", 'a = \'# no\'  # yes\n"""\n# no\n"""\nb = "\\"# no" # yes'],
  ["go", 'a := `\n// no\\`\nb := \'"\' // yes\n/* yes */ c := "/* no */"'],
  ["rust", 'fn f<\'a>(x: &\'a str) {} // yes\nlet s = r#"" // no\n"#; /* /* yes */ yes */'],
  ["swift", 'let a = """\n// no\n"""\nlet b = #"\\"# // yes'],
  ["cpp", 'auto s = R"x(\n// no )"\n)x"; int n = 1\'000; // yes'],
  ["csharp", 'var p = @"C:\\"; // yes\nvar q = @"a""\n// no";'],
  ["shell", "echo $# ${#a} a#no '#no' \\' # yes\ncat <<'EOF'\n# no, it's text\nEOF\n# yes"],
  ["ruby", 'a = "#{no}" # yes\nb = <<~SQL\n  # no\nSQL\n=begin yes\n=end\nc = /#no/'],
  ["php", "<?php #[No]\n$a = '\n// no'; # yes"],
  ["sql", "select 'it''s -- no', 'C:\\' -- yes\n/* yes */"],
  [
    "yaml",
    "a: it's # yes\nb: 'x # no'\nc: x#no\nd: | # yes\n  # no\n\n  # no\n# yes\ne:\n  - run: >-\n      # no\n    # yes",
  ],
  ["toml", "a = 'C:\\' # yes\nb = '''\n# no\n'''"],
  ["lua", "a = [[\n-- no\n]] --[==[ yes ]] ]==]\n-- yes"],
  ["typescript", "const r = /[/\"]\\//; // yes\nconst t = `\n// no`; const u = 'http://no';"],
  ["vue", "<p>it's http://no</p><!-- yes -->\n<script>\n// yes\nlet a = '<!-- no -->'\n</script>"],
  ["markdown", "# no\n<!-- yes -->\n`<!-- no -->`\n```\n<!-- no -->\n```\n\n    <!-- no -->"],
  ["text", "# no\n// no"],
])("tells comments from strings in %s", (language, text) => {
  const found = lexComments({ text, language }).map((comment) => comment.text);
  expect(found.join(" ").match(/yes|no/gi)).toEqual(text.match(/yes/g));
});

it.each([
  ["python", "a = 1  # own line\nb = 2", [1]],
  ["python", "# a\n# b\n@skip(\n  'x')\n@slow\ndef test():\n    a = '''\nx\n'''\n\n    b\nother()", [11, 11]],
  ["python", "# a\nif x:\n    a\nelse:\n    b\nc", [5]],
  ["python", "def f():\n    # a\n    one()\n    two()", [3]],
  ["go", 'func f() {\n\t// a\n\tif x {\n\t\ty("}")\n\t} else {\n\t}\n\tz()\n\t// last\n}', [6, 8]],
  ["csharp", "// a\n[Fact]\nvoid F()\n{\n}\nvoid G() {}", [5]],
  ["ruby", "# a\ndef f\n  x\nend\ndef g\nend", [4]],
  ["shell", "# a\ncurl \\\n-s x\nls", [3]],
  ["yaml", "# a\nsteps:\n- one\n# b\n- run: |\n    x\n- three\nnext: 1", [7, 6]],
  ["toml", "# a\n[tool]\n# b\nx = [\n1]\ny = 2\n[other]", [6, 5]],
  ["sql", "-- a\nselect *\nfrom t;\nselect 2;", [3]],
  ["go", "// a\nbroken(\nx\ny", [2]],
])("finds what a comment covers in %s: %j", (language, text, ends) => {
  expect(lexComments({ text, language }).map(({ covers }) => covers.endLine)).toEqual(ends);
});

it("places every comment where its text is, in any language and any text", () => {
  const pieces = fc.constantFrom(
    ..."\n\n \"'`\\#/*(){}|a",
    "//",
    "/*",
    "*/",
    "--",
    "<!--",
    "-->",
    "<<A",
    "k: |",
    "<script>",
  );
  fc.assert(
    fc.property(fc.constantFrom(...LANGUAGES), fc.string({ unit: pieces, maxLength: 40 }), (language, text) => {
      for (const { line, endLine, column, covers, text: written } of lexComments({ text, language })) {
        const rest = text.split("\n").slice(line - 1);
        expect(rest.join("\n").slice(column, column + written.length)).toBe(written);
        expect(covers.line === line && covers.endLine >= endLine).toBe(true);
      }
    }),
    { numRuns: 1000 },
  );
});
