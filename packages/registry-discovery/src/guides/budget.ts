const MAX_LENGTH = 512 * 1024;
const MAX_LINES = 10_000;
const MAX_TOTAL_LENGTH = 4 * 1024 * 1024;
const MAX_TOTAL_LINES = 100_000;

/** How much Markdown one run reads for rules. Each line costs a parse and some dozens of patterns. */
export class GuideBudget {
  private length = 0;
  private lines = 0;

  /** Counts a text in, or says why it is not to be read. */
  refusal(text: string): string | undefined {
    if (text.length > MAX_LENGTH) return "it is larger than 512 KiB";
    const lines = text.split(/\r\n?|\n/).length;
    if (lines > MAX_LINES) return `it has more than ${MAX_LINES} lines`;
    if (this.length + text.length > MAX_TOTAL_LENGTH || this.lines + lines > MAX_TOTAL_LINES)
      return `with those before it, it is past 4 MiB or ${MAX_TOTAL_LINES} lines`;
    this.length += text.length;
    this.lines += lines;
    return undefined;
  }
}
