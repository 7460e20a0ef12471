// Names each failure in a vitest JSON report, with the start of its message.
import fs from "node:fs";
import path from "node:path";
import { root } from "./workspace.mjs";

const SHOWN_FAILURES = 10;
const SHOWN_LINES = 6;

const { testResults } = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const failures = testResults.flatMap(({ name, message, assertionResults }) => {
  const file = path.relative(root, name);
  const tests = assertionResults
    .filter(({ status }) => status === "failed")
    .map(({ fullName, failureMessages }) => [`${file}: ${fullName}`, failureMessages.join("\n")]);
  // A file that did not load has a message and no tests.
  return message ? [[file, message], ...tests] : tests;
});
for (const [title, message] of failures.slice(0, SHOWN_FAILURES)) {
  console.log(`  ${title}`);
  for (const line of message.split("\n").slice(0, SHOWN_LINES)) console.log(`    ${line.slice(0, 300)}`);
}
if (failures.length > SHOWN_FAILURES) console.log(`  and ${failures.length - SHOWN_FAILURES} more`);
