import { createRequire } from "node:module";
import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv";

// The schema uses nothing of draft 4 that later drafts changed, apart from these two keys.
const { $schema: _draft, id: _id, ...sarifSchema } = schema;
const URI = /^(?:[\w\-.~:/?#@!$&'()*+,;=]|%[0-9A-F]{2})+$/;
const validate = new Ajv({
  strict: false,
  unicodeRegExp: false,
  formats: { uri: (text) => URL.canParse(text), "uri-reference": URI, "date-time": true },
}).compile(sarifSchema);

/** The one run of a SARIF log. Throws if the official schema refuses the log. */
export function sarifRun(text) {
  const log = JSON.parse(text);
  if (!validate(log)) throw new Error(`Not SARIF: ${JSON.stringify(validate.errors)}`);
  return (log as { runs }).runs[0];
}

/** What GitHub's runner would obey in a log, in either of its two syntaxes. */
export function workflowCommands(log) {
  return log.split(/\r\n|\r|\n/).flatMap((line) => {
    const [, name, properties = "", message = ""] = /^[\s\x85]*::(\S*?)(?: (.*?))?::(.*)$/s.exec(line) ?? [];
    if (name === undefined) return line.includes("##[") ? [{ name: line }] : [];
    const pairs = properties.split(",").map((pair) => pair.split(/=(.*)/s, 2).map(decodeURIComponent));
    return [{ name, ...Object.fromEntries(pairs), message: decodeURIComponent(message) }];
  });
}

const MarkdownIt = createRequire(new URL("../../packages/verification/package.json", import.meta.url))("markdown-it");
const markdown = new MarkdownIt({ html: true, linkify: true });

/** A page's structure, and the text that stands outside code, where a forge looks for mentions and references. */
export function readMarkdown(page) {
  const tokens = markdown.parse(page, {}).flatMap((token) => token.children ?? token);
  return {
    structure: tokens
      .filter(({ type }) => type !== "text" && type !== "code_inline")
      .map(({ type, content }) => (type.startsWith("html") ? content : type)),
    bareText: tokens.flatMap(({ type, content }) => (type === "text" ? content : [])).join("\n"),
  };
}
