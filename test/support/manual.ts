import { createRequire } from "node:module";
import path from "node:path";
import { filesUnder, ROOT, read } from "./workspace";

const MarkdownIt = createRequire(path.join(ROOT, "packages/verification/package.json"))("markdown-it");
const markdown = new MarkdownIt({ html: true });

export const PAGES = ["README.md", "CONTRIBUTING.md", ...filesUnder("docs", ".md")].map((file) =>
  file.replaceAll("\\", "/"),
);

/** As GitHub makes them: a repeated heading gets a number. */
function anchorsOf(headings) {
  const slugs = headings.map((text) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

/** A page's code blocks, code spans, links and anchors. A block's `lead` is the paragraph just before it. */
export function partsOf(file) {
  const tokens = markdown.parse(read(file), {});
  const inline = tokens.flatMap(({ children }) => children ?? []);
  const headings = tokens.filter((_, at) => tokens[at - 1]?.type === "heading_open");
  return {
    blocks: tokens.flatMap(({ type, info, content, map }, at) => {
      const lead = tokens[at - 1]?.type === "paragraph_close" ? tokens[at - 2].content : "";
      return type === "fence" ? { language: info, text: content, line: map[0] + 1, lead } : [];
    }),
    spans: inline.filter(({ type }) => type === "code_inline").map(({ content }) => content),
    links: inline.flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []).map(decodeURI),
    anchors: anchorsOf(headings.map(({ children }) => children.map(({ content }) => content).join(""))),
  };
}

/** The file that a block's lead tells the reader to save it as, or to edit. */
export function fileFor({ lead }) {
  return /(?:save this as|make this edit in) `([^`]+)`:$/i.exec(lead)?.[1];
}

/** A `console` block's commands, each with the output that is shown below it. */
export function exchangesIn({ text }) {
  return text
    .split(/^\$ /m)
    .slice(1)
    .map((part) => ({ command: part.slice(0, part.indexOf("\n")), shown: part.slice(part.indexOf("\n") + 1) }));
}
