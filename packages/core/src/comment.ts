/** Lines count from 1, and both ends are included. */
export interface LineRange {
  line: number;
  endLine: number;
}

/** A real comment, as a parser saw it. */
export interface SourceComment extends LineRange {
  /** With its delimiters. */
  text: string;
  /** Where it starts on its line, from 0. */
  column: number;
  /** Its own line when it shares that with code, else through the statement or declaration that follows it. */
  covers: LineRange;
}
