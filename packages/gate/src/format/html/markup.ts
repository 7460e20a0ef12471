import { printable, shorten } from "@proofmark/core";

/** Trusted HTML. Whatever else is put into a template is text. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Content = Markup | string | number | false | undefined | readonly Content[];

const TEXT_LENGTH = 400;

/** Strings are masked, cut short and escaped, so they are safe between tags and in a quoted attribute. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, at) => part.replace(/\n\s+/g, "\n") + render(values[at])).join(""));
}

function render(content: Content): string {
  if (content === undefined || content === false) return "";
  if (content instanceof Markup) return content.source;
  if (typeof content === "number") return String(content);
  if (typeof content !== "string") return content.map(render).join("");
  const text = printable(shorten(content, TEXT_LENGTH).replaceAll("\t", "  "));
  return text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** The first items that fit both limits, and a note that counts the rest. */
export function bounded<Item>(
  items: readonly Item[],
  limit: { count: number; kib: number },
  show: (item: Item) => Markup,
): { shown: Markup[]; rest: Markup | false } {
  const shown: Markup[] = [];
  let room = limit.kib * 1024;
  for (const item of items.slice(0, limit.count)) {
    const markup = show(item);
    room -= Buffer.byteLength(markup.source);
    if (room < 0) break;
    shown.push(markup);
  }
  const hidden = items.length - shown.length;
  return { shown, rest: hidden > 0 && html`<p class="note">… and ${hidden} more; <code>--json</code> has all.</p>` };
}
