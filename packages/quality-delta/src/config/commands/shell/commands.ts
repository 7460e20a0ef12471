import { shorten } from "@proofmark/core";
import type * as Bash from "unbash";
import { forEachChild, parse } from "unbash";
import { type Command, type Environment, gravest, type Lapse } from "../model";
import { resolvePath } from "../paths";
import { constantOf, mayExit, optionState, reacts, readsStatus, shrugs, wordsOf } from "./status";

export interface Shell {
  /** The line of the file on which the script starts. */
  line: number;
  directory: string;
  env?: Environment;
  errexit?: boolean;
  pipefail?: boolean;
}

/** What becomes of a failure. `lost` holds whatever the options are; `overwritten` only without `set -e`. */
interface Fate {
  lost?: Lapse | undefined;
  overwritten?: Lapse | undefined;
}

const MAX_SEPARATORS = 3000;
/** The parser reads to the end of the script for each one that is left open. */
const MAX_SUBSTITUTIONS = 1000;
const MAX_INLINED_CALLS = 200;
/** How far ahead, in commands or characters, to look for what takes up a failure. */
const CHAIN_HORIZON = 50;
const TEXT_HORIZON = 4000;

/** Every command of a script, each with the reason why its failure would not fail the script. In doubt, it would. */
export function commandsIn(script: string, shell: Shell): Command[] {
  if (script.split(/[;&|\n]/).length > MAX_SEPARATORS) throw new RangeError("The script is too long.");
  if (script.split("$(").length > MAX_SUBSTITUTIONS) throw new RangeError("The script is nested too deeply.");
  return new Walk(script, shell).all();
}

class Walk {
  private readonly commands: Command[] = [];
  private readonly functions = new Map<string, Bash.SyntaxNode>();
  private readonly called = new Set<Bash.SyntaxNode>();
  private readonly lineOfOffset: Uint32Array;
  private state: Required<Shell>;
  private inlined = 0;

  constructor(
    private readonly script: string,
    shell: Shell,
  ) {
    this.state = { env: {}, errexit: false, pipefail: false, ...shell };
    let line = shell.line;
    this.lineOfOffset = Uint32Array.from(script.split(""), (char) => (char === "\n" ? line++ : line));
  }

  all(): Command[] {
    const { commands, errors } = parse(this.script);
    this.list(commands, {});
    // What the parser could not follow, PowerShell for one, may run anything.
    if (errors?.length) this.commands.push({ words: ["$UNPARSED"], env: {}, directory: "", line: this.state.line });
    // A script that runs `"$@"` may call any of its functions.
    if (this.commands.some(({ words }) => words[0]?.includes("$"))) {
      for (const body of this.functions.values()) if (!this.called.has(body)) this.node(body, {});
    }
    return this.commands;
  }

  private node(node: Bash.SyntaxNode, fate: Fate): void {
    if (node.type === "Command") this.command(node, fate);
    else if (node.type === "CompoundList") this.list(node.commands, fate);
    else if (node.type === "AndOr") this.chain(node, fate);
    else if (node.type === "Pipeline") this.pipeline(node, fate);
    else if (node.type === "If") this.branch(node, fate);
    else if (node.type === "Function") this.functions.set(node.name.value, node.body);
    else if (node.type === "Script") this.substitution(node, fate);
    else {
      const outer = this.state;
      forEachChild(node, (child) => this.node(child, fate));
      if (node.type === "Subshell") this.state = outer;
    }
  }

  /** Its output is usually what is checked, as in `test -z "$(gofmt -l .)"`. */
  private substitution({ commands }: Bash.Script, { lost }: Fate): void {
    const outer = this.state;
    this.state = { ...outer, errexit: true, pipefail: true };
    this.list(commands, { lost });
    this.state = outer;
  }

  private list(statements: readonly Bash.Statement[], fate: Fate): void {
    let { lost } = fate;
    for (const [index, statement] of statements.entries()) {
      const next = statements[index + 1];
      let own: Fate = { lost, overwritten: fate.overwritten };
      if (statement.background) own = { lost: gravest(lost, this.backgrounded(statement)) };
      else if (next) own = { lost, overwritten: this.overwrittenBy(next) };
      this.node(statement.command, own);
      if (this.endsWell(statement.command)) {
        lost = gravest(lost, this.lapse(statement, `\`${this.quote(statement)}\` comes first`, "skipped"));
      }
    }
  }

  private backgrounded(statement: Bash.Statement): Lapse | undefined {
    const rest = this.script.slice(statement.end, statement.end + TEXT_HORIZON);
    if (/\bwait +["$%-]/.test(rest)) return undefined;
    return { ...this.lapse(statement, "it is left in the background"), partial: /\bwait\b/.test(rest) };
  }

  private overwrittenBy(next: Bash.Statement): Lapse | undefined {
    const [program, status] = wordsOf(next.command);
    if ((program === "exit" || program === "return") && status === undefined) return undefined;
    if (readsStatus(this.script.slice(next.pos, next.end)) && !shrugs(next)) return undefined;
    return this.lapse(next, `\`${this.quote(next)}\` follows it without \`set -e\``);
  }

  private endsWell(node: Bash.SyntaxNode): boolean {
    if (node.type === "AndOr")
      return node.operators[0] === "&&" && node.commands.some((_, at) => this.exitsAt(node, at));
    const [program, status = "0"] = wordsOf(node);
    return (program === "exit" || program === "return") && status === "0";
  }

  /** As in `echo skipped && exit 0`. */
  private exitsAt({ commands }: Bash.AndOr, at: number): boolean {
    const command = commands[at];
    return command !== undefined && this.endsWell(command) && commands.slice(0, at).every((one) => constantOf(one));
  }

  private chain(chain: Bash.AndOr, fate: Fate): void {
    const { commands, operators } = chain;
    let { lost } = fate;
    for (const [index, command] of commands.entries()) {
      const handlers = commands
        .slice(index + 1, index + CHAIN_HORIZON)
        .filter((_, at) => operators[index + at] === "||");
      const handler = mayExit(command) ? undefined : handlers.find((one) => shrugs(one) || reacts(one));
      const swallowed =
        handler && shrugs(handler) ? this.lapse(handler, `\`|| ${this.quote(handler)}\` follows it`) : undefined;
      this.node(command, {
        lost: gravest(lost, swallowed),
        overwritten: handlers.length > 0 ? undefined : fate.overwritten,
      });

      const stopsAt = operators[index] === "||";
      const decided = index === 0 && constantOf(command) === stopsAt && new Set(operators).size === 1;
      if (decided || (operators[0] === "&&" && this.exitsAt(chain, index))) {
        lost = gravest(lost, this.lapse(command, `\`${this.quote(command)}\` comes first`, "skipped"));
      }
    }
  }

  private pipeline({ commands }: Bash.Pipeline, fate: Fate): void {
    const last = commands.at(-1);
    const kept =
      this.state.pipefail || !last || this.script.slice(last.end, last.end + TEXT_HORIZON).includes("PIPESTATUS");
    const piped =
      !kept && shrugs(last)
        ? this.lapse(last, `it is piped to \`${this.quote(last)}\` without \`pipefail\``)
        : undefined;
    for (const command of commands) {
      this.node(command, command === last ? fate : { ...fate, lost: gravest(fate.lost, piped) });
    }
  }

  private branch(node: Bash.If, fate: Fate): void {
    const others = [...node.elif, ...(node.else ? [node.else] : [])];
    const isIgnored = [node.then, ...others].every(shrugs) && !mayExit(node.clause);
    const ignored = isIgnored ? this.lapse(node, "an `if` takes its failure") : undefined;
    this.node(node.clause, { lost: gravest(fate.lost, ignored) });
    const never = constantOf(node.clause) === false ? this.lapse(node, "it is under `if false`", "skipped") : undefined;
    this.node(node.then, { ...fate, lost: gravest(fate.lost, never) });
    for (const other of others) this.node(other, fate);
  }

  private command(node: Bash.Command, fate: Fate): void {
    forEachChild(node, (child) => this.node(child, fate));
    const assigned = [...node.prefix, ...node.args].flatMap((part) =>
      part.type === "Assignment" ? [[part.name, part.value.type === "Word" ? part.value.value : "$"]] : [],
    );
    const env = { ...this.state.env, ...Object.fromEntries(assigned) };
    const words = wordsOf(node);
    const body = this.functions.get(words[0] ?? "");
    if (words.length === 0 || words[0] === "export") this.state = { ...this.state, env };
    else if (body) this.call(body, fate);
    else {
      const { directory, errexit } = this.state;
      const lapse = gravest(fate.lost, errexit ? undefined : fate.overwritten);
      this.commands.push({ words, env, directory, line: this.lineAt(node.pos), lapse });
      this.state = stateAfter(words, this.state);
    }
  }

  private call(body: Bash.SyntaxNode, fate: Fate): void {
    this.called.add(body);
    if (this.inlined++ < MAX_INLINED_CALLS) this.node(body, fate);
  }

  private lapse(node: Bash.SyntaxNode, cause: string, effect: Lapse["effect"] = "tolerated"): Lapse {
    return { cause, effect, line: this.lineAt(node.pos) };
  }

  private quote({ pos, end }: Bash.SyntaxNode): string {
    return shorten(this.script.slice(pos, end).split("\n")[0] ?? "", 40);
  }

  private lineAt(offset: number): number {
    return this.lineOfOffset[offset] ?? this.state.line;
  }
}

function stateAfter([program, ...args]: readonly string[], state: Required<Shell>): Required<Shell> {
  if (program === "cd" || program === "pushd") {
    // A computed folder is nearly always the way to the root, from wherever the script was started.
    const folder = args[0] ?? "$";
    return { ...state, directory: /[$`]|^[-/~]/.test(folder) ? "" : resolvePath(state.directory, folder) };
  }
  if (program === "popd") return { ...state, directory: "" };
  if (program === "trap" && args.includes("ERR")) return { ...state, errexit: true };
  if (program !== "set") return state;
  return {
    ...state,
    errexit: optionState(args, "errexit", "e") ?? state.errexit,
    pipefail: optionState(args, "pipefail") ?? state.pipefail,
  };
}
