const OPENING = /<!--|<script(?:\s(?:"[^"]{0,500}"|'[^']{0,500}'|[^>"']){0,500})?>/gi;
const OTHER_LANGUAGE = /\b(?:lang=["']?(?![jt]sx?\b|typescript)\w|type=["'][^"']{0,40}json)/;

/** A component as a script of the same length. Markup becomes filler, and not blanks, so that an edit to it still counts. */
export function scriptsOnly(text: string): string {
  const opening = new RegExp(OPENING);
  let script = "";
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const isComment = found[0] === "<!--";
    const start = opening.lastIndex;
    const end = text.indexOf(isComment ? "-->" : "</script", start);
    if (end === -1) break;
    if (isComment) {
      script += `${filler(text.slice(script.length, found.index))}/*  ${text.slice(start, end).replaceAll("*", " ")} */`;
    } else if (!OTHER_LANGUAGE.test(found[0])) {
      script += filler(text.slice(script.length, start)) + text.slice(start, end);
    }
    opening.lastIndex = end;
  }
  return script + filler(text.slice(script.length));
}

/** Each run of text as a statement that is one long name. */
function filler(markup: string): string {
  return markup.replace(/\S+/g, (run, at: number) =>
    // The script before a closing tag may end without a semicolon.
    at === 0 && run.startsWith("</") ? `;${"_".repeat(run.length - 2)};` : `${"_".repeat(run.length - 1)};`,
  );
}
