import { DATE_SHAPE } from "@proofmark/core";
import { LABELS, type MarkerTemplate, type Meaning } from "./template";

/** What follows a marker's keyword, taken apart. */
export interface Parts {
  ids: string[];
  /** As written. It may be no date at all, such as `until later`. */
  expiry?: string;
  /** Whether the expiry stands where the template puts it. */
  expiryInPlace: boolean;
  reason: string;
}

const GAP = "[\\s:=,;|–—()[\\]{}\"'`-]";
const LEADING_GAP = /^[\s:=,;|–—)\]}-]+/;
const EMPTY_BRACKETS = /(?<!\S)[([] ?[)\]]/g;
/** Plain ranges, because Unicode properties make a case-insensitive pattern slow to compile. */
export const WORD_CHARACTER = "[\\w\\u00c0-\\u1fff\\u3040-\\ud7ff]";
const WORD = `${WORD_CHARACTER}+`;
const ONE_ID = `(?!${DATE_SHAPE})@?${WORD}(?:[-./]${WORD}|:(?!${DATE_SHAPE})\\d+)*`;
const NEXT_ID = new RegExp(`^\\s*[,+&]\\s*(${ONE_ID})`, "i");
const NEAR_DATE = "\\d[\\w/.-]*\\w|never|forever|tbd|later";

/**
 * Parts are found by what they look like, from the left up to the reason and from the right down to it, so that a
 * marker with a part missing or misplaced is still understood. A date in the middle of the reason stays there.
 */
export function splitParts(text: string, template: MarkerTemplate, isKnown: (id: string) => boolean): Parts {
  const reader = new PartReader(text, template, isKnown);
  while (reader.takeExpiry() || reader.takeIds() || reader.takeOther());
  reader.takeFromEnd();
  return { ...reader.parts, reason: reader.reason() };
}

/** `TS-01`, `no-console`, `E501`, `NOLOG`: not an ordinary word. */
function isIdShaped(word: string): boolean {
  return /[\d_@/.-]|^\p{Lu}{2,}$|\p{Ll}\p{Lu}/u.test(word);
}

class PartReader {
  readonly parts: Omit<Parts, "reason"> = { ids: [], expiryInPlace: false };
  private readonly done = new Set<number>();

  constructor(
    private rest: string,
    private readonly template: MarkerTemplate,
    private readonly isKnown: (id: string) => boolean,
  ) {}

  takeExpiry(): boolean {
    if (this.parts.expiry !== undefined) return false;
    const label = this.label("expiry");
    const early = !this.isAfterReason("expiry");
    // Where the reason comes first, it may begin with a date of its own.
    const bare = early ? `(${DATE_SHAPE})` : `(${DATE_SHAPE})(?=${GAP}*$|\\s*[:)\\]])`;
    const found =
      this.take(`^${GAP}*${label}${GAP}*(${DATE_SHAPE})`) ??
      this.take(`^${GAP}*${bare}`) ??
      this.take(`^${GAP}*${label}${GAP}*(${NEAR_DATE})(?!\\w)`);
    if (found !== undefined) {
      Object.assign(this.parts, { expiry: found, expiryInPlace: true });
      return true;
    }
    // A label that has lost its date is not the start of the reason.
    return this.take(`^${GAP}*(${label})${early ? "" : `(?=${GAP}*$)`}`) !== undefined;
  }

  takeIds(): boolean {
    if (this.parts.ids.length > 0 || this.isBehindOther("id")) return false;
    const labelled = this.peek(`^${GAP}*${this.label("id")}(?:[:=]\\s*|\\s+)["'\`]?(${ONE_ID})`);
    const match = labelled ?? this.peek(`^${GAP}*(${ONE_ID})`);
    const [taken = "", id] = match ?? [];
    if (id === undefined || !this.isId(id, taken, labelled !== undefined)) {
      return this.take(`^${GAP}*(${this.label("id")})[:=]`) !== undefined;
    }
    this.parts.ids.push(id);
    this.rest = this.rest.slice(taken.length).replace(/^["'`]/, "");
    for (let next = NEXT_ID.exec(this.rest); next?.[1] && this.isSurelyId(next[1]); next = NEXT_ID.exec(this.rest)) {
      this.parts.ids.push(next[1]);
      this.rest = this.rest.slice(next[0].length);
    }
    return true;
  }

  takeOther(): boolean {
    const at = this.template.slots.findIndex(({ meaning }, index) => meaning === "other" && !this.done.has(index));
    if (at < 0 || (this.position("reason") >= 0 && at > this.position("reason"))) return false;
    this.done.add(at);
    this.take(`^${GAP}*${this.ownLabel(at) ?? ""}${GAP}*(?!${this.label("reason")})([^\\s,;:)\\]]+)`);
    return true;
  }

  takeFromEnd(): void {
    const { slots } = this.template;
    for (let at = slots.length - 1; at > this.position("reason") && this.position("reason") >= 0; at--) {
      const meaning = slots[at]?.meaning;
      const label = this.ownLabel(at);
      if (meaning === "expiry") this.takeLateExpiry();
      else if (meaning === "id") this.takeLateId();
      else if (label) this.take(`${label}${GAP}+([^\\s,;]+)${GAP}*$`);
    }
    this.parts.expiry ??= this.take(`${this.label("expiry")}${GAP}*(${DATE_SHAPE})(?:${GAP}|\\.)*$`);
  }

  reason(): string {
    const text = this.rest.replace(new RegExp(`^${GAP}*${this.label("reason", ["reason"])}`, "i"), "");
    const trimmed = trimEnd(text.replace(EMPTY_BRACKETS, "").replace(LEADING_GAP, ""));
    return /[\p{L}\p{N}]/u.test(trimmed) ? trimmed.replace(/^(["'])(.*)\1\)?$/, "$2") : "";
  }

  private takeLateExpiry(): void {
    if (this.parts.expiry !== undefined) return;
    const label = this.label("expiry");
    const unlabelled = this.ownLabel(this.position("expiry")) === undefined;
    this.parts.expiry =
      this.take(`${label}${GAP}*(${DATE_SHAPE})[)\\]"']?(?!.*${label}${GAP}*${DATE_SHAPE})`) ??
      (unlabelled ? this.take(`(?<!\\w|(?:since|from|of|on|in) )(${DATE_SHAPE})(?:${GAP}|\\.)*$`) : undefined) ??
      this.take(`${label}${GAP}*(${NEAR_DATE})${GAP}*$`);
    this.parts.expiryInPlace = this.parts.expiry !== undefined;
    this.take(`(${label})${GAP}*$`);
  }

  private takeLateId(): void {
    const match = this.peek(`(?:${this.label("id")}${GAP}+)?(?<!${WORD_CHARACTER}|[./@-])(${ONE_ID})${GAP}*$`);
    if (this.parts.ids.length > 0 || !match?.[1] || !this.isSurelyId(match[1])) return;
    this.parts.ids.push(match[1]);
    this.rest = this.rest.slice(0, match.index);
  }

  /** An ordinary word is an ID only where nothing else can stand: in brackets, or right before the next part. */
  private isId(word: string, taken: string, labelled: boolean): boolean {
    if (this.isKnown(word)) return true;
    if (this.peek(`^(?:${this.label("expiry")}|${this.label("reason")})$`, word)) return false;
    if (labelled) return true;
    const passed = this.parts.expiry !== undefined && this.position("id") < this.position("expiry");
    if (passed || this.isAfterReason("id") || /[)\]]/.test(taken)) return false;
    const next = `^(?:\\s*(?:[:)\\],]|$)|\\s+[-–—]|${GAP}*(?:${this.label("expiry")}${GAP}*)?${DATE_SHAPE})`;
    return isIdShaped(word) || this.peek(next, this.rest.slice(taken.length)) !== undefined;
  }

  private isSurelyId(word: string): boolean {
    return this.isKnown(word) || /^\p{Lu}[\p{Lu}\d_-]*\d$/u.test(word);
  }

  private position(meaning: Meaning): number {
    return this.template.slots.findIndex((slot) => slot.meaning === meaning);
  }

  private isAfterReason(meaning: Meaning): boolean {
    return this.position("reason") >= 0 && this.position(meaning) > this.position("reason");
  }

  private isBehindOther(meaning: Meaning): boolean {
    const earlier = this.template.slots.slice(0, this.position(meaning));
    return earlier.some((slot, at) => slot.meaning === "other" && !this.done.has(at));
  }

  /** The words that the template puts before a slot, as the source of a regular expression. */
  private ownLabel(at: number): string | undefined {
    return this.template.slots[at]?.before.match(/[\p{L}\p{N}]+/gu)?.join("[\\s_-]+");
  }

  private label(meaning: keyof typeof LABELS, usual: readonly string[] = LABELS[meaning]): string {
    const labels = [this.ownLabel(this.position(meaning)), ...usual].filter(Boolean);
    return `(?<![a-z])(?:${labels.join("|")})(?![a-z])`;
  }

  private peek(source: string, text = this.rest): RegExpExecArray | undefined {
    return new RegExp(source, "i").exec(text) ?? undefined;
  }

  /** Cuts the match out, and returns its first group. */
  private take(source: string): string | undefined {
    const match = this.peek(source);
    if (match) this.rest = trimEnd(this.rest.slice(0, match.index)) + this.rest.slice(match.index + match[0].length);
    return match?.[1];
  }
}

function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && /[\s:=,;|–—([{-]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
