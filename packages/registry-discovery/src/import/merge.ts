import { isDeepStrictEqual } from "node:util";
import { ProofmarkError } from "@proofmark/core";
import { type Document, isMap, isScalar, isSeq, parseDocument, type YAMLMap, YAMLSeq } from "yaml";
import { parseRegistry } from "../parse/parse-registry";
import type { Rule } from "../registry";
import { type Draft, draftRules, sourceOf } from "./draft";
import type { Guide } from "./guides";
import { idFor, keyOf } from "./identity";
import { type Entry, earlierIds, LEDGER_KEY, LEDGER_VERSION, readLedger } from "./ledger";
import { NEW_REGISTRY } from "./templates";

interface ImportRequest {
  guides: readonly Guide[];
  /** The registry's path, for messages, and its text if it exists. */
  path: string;
  existing?: string | undefined;
  /** The IDs of the other registries. */
  takenIds?: readonly string[];
  /** Whether a guide that is not in `guides` is still there. Its rules are then left alone. */
  exists?(guide: string): boolean;
}

export interface ImportedRule {
  id: string;
  title: string;
  source: string;
  /** `diverged`: both the guide and the user changed it. `deleted`: by the user. `orphaned`: its directive is gone. */
  status: "added" | "kept" | "updated" | "diverged" | "deleted" | "orphaned";
}

export interface ImportResult {
  text: string;
  rules: ImportedRule[];
  /** Directives about how the agent works, which no diff can answer. */
  leftOut: { title: string; source: string }[];
}

/** Reads and writes nothing. With nothing to change, `text` is `existing`, byte for byte. */
export async function importGuides(request: ImportRequest): Promise<ImportResult> {
  const { guides, path, existing = NEW_REGISTRY, takenIds = [], exists = () => false } = request;
  const { drafts, conduct } = await draftRules(guides);
  const editor = new Editor(existing, path, (await parseRegistry(existing, { path })).rules, takenIds);
  const read = new Set(guides.map((guide) => guide.path));
  const isInPlay = ({ guide }: Entry) => read.has(guide) || !exists(guide);
  const ids = earlierIds(drafts, editor.ledger, isInPlay);
  const matched = new Set(ids.values());
  const orphans = [...editor.ledger].filter(([id, entry]) => !matched.has(id) && isInPlay(entry));
  const rules = drafts.map((draft) => {
    const id = ids.get(draft);
    return id === undefined ? editor.add(draft) : editor.refresh(id, draft, isInPlay);
  });
  const text = editor.text();
  await parseRegistry(text, { path });
  return {
    text,
    rules: [...rules, ...orphans.flatMap(([id]) => editor.orphan(id))],
    leftOut: conduct.map((draft) => ({ title: draft.title, source: sourceOf(draft) })),
  };
}

class Editor {
  readonly ledger: Map<string, Entry>;
  private readonly document: Document;
  private readonly list: YAMLSeq;
  private readonly taken: Set<string>;
  private readonly untouched: string;

  constructor(
    private readonly existing: string,
    path: string,
    private readonly rules: readonly Rule[],
    takenIds: readonly string[],
  ) {
    this.document = parseDocument(existing.replace(/\r\n?/g, "\n"), { merge: true });
    this.ledger = readLedger(this.document.toJS()[LEDGER_KEY], path);
    this.taken = new Set(
      [...takenIds, ...this.ledger.keys(), ...rules.map(({ id }) => id)].map((id) => id.toUpperCase()),
    );
    if (rules.length === 0 && !isSeq(this.document.get("rules"))) this.document.set("rules", new YAMLSeq());
    const list = this.document.get("rules");
    if (!isSeq(list)) {
      throw new ProofmarkError("REGISTRY_INVALID", `${path}: rules can be imported only into a list under \`rules\`.`, {
        help: "Begin each rule with `- id:`, or name another folder with --out. Nothing was changed.",
      });
    }
    this.list = list;
    this.untouched = this.written();
  }

  add(draft: Draft): ImportedRule {
    const { title, paths } = draft;
    const source = sourceOf(draft);
    const own = this.rules.find((rule) => keyOf(rule.title) === keyOf(title));
    const id = own?.id ?? idFor(title, this.taken);
    this.taken.add(id.toUpperCase());
    this.remember(id, draft);
    if (own) return { id, title: own.title, source, status: "kept" };
    const rule = { id, title, severity: "important", enforcement: "judgement", source, scope: this.scopeNode(paths) };
    this.list.flow = false;
    this.list.add(this.document.createNode(rule));
    return { id, title, source, status: "added" };
  }

  refresh(id: string, draft: Draft, isInPlay: (entry: Entry) => boolean): ImportedRule {
    const [before, found, source] = [this.ledger.get(id), this.find(id), sourceOf(draft)];
    const outcome = { id, title: found?.rule.title ?? draft.title, source };
    if (!before || !isInPlay(before)) return { ...outcome, status: found ? "kept" : "deleted" };
    const [isReworded, isRescoped] = [before.title !== draft.title, !isDeepStrictEqual(before.paths, draft.paths)];
    if (isReworded || isRescoped || before.guide !== draft.guide) this.remember(id, draft);
    if (!found) return { ...outcome, status: "deleted" };

    const { rule, node } = found;
    if (rule.source?.startsWith(`${before.guide}:`)) node.set("source", source);
    const ownsTitle = rule.title !== before.title && rule.title !== draft.title;
    const ownsScope = !isDeepStrictEqual(rule.scope, before.paths && { paths: before.paths });
    if (isReworded && !ownsTitle) node.set("title", draft.title);
    if (isRescoped && !ownsScope && draft.paths) node.set("scope", this.scopeNode(draft.paths));
    if (isRescoped && !ownsScope && !draft.paths) node.delete("scope");
    if ((isReworded && ownsTitle) || (isRescoped && ownsScope)) return { ...outcome, status: "diverged" };
    if (!isReworded && !isRescoped) return { ...outcome, status: "kept" };
    return { ...outcome, title: ownsTitle ? rule.title : draft.title, status: "updated" };
  }

  /** A rule whose `source` the user removed has become the user's own. */
  orphan(id: string): ImportedRule[] {
    const { title = "", source } = this.find(id)?.rule ?? {};
    return source ? [{ id, title, source, status: "orphaned" }] : [];
  }

  text(): string {
    const text = this.written();
    if (text === this.untouched) return this.existing;
    return this.existing.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
  }

  private written(): string {
    return this.document.toString({ lineWidth: 0, flowCollectionPadding: false });
  }

  private find(id: string): { rule: Rule; node: YAMLMap } | undefined {
    const at = this.rules.findIndex((rule) => rule.id.toUpperCase() === id.toUpperCase());
    const [rule, node] = [this.rules[at], this.list.items[at]];
    return rule && isMap(node) ? { rule, node } : undefined;
  }

  private scopeNode(paths: string[] | undefined): unknown {
    return paths && this.document.createNode({ paths }, { flow: true });
  }

  private remember(id: string, { guide, title, paths }: Draft): void {
    if (!this.document.has(LEDGER_KEY)) {
      const pair = this.document.createPair(LEDGER_KEY, { version: LEDGER_VERSION, drafts: {} });
      const commentBefore =
        " What was drafted, so that importing again can tell your edits and deletions. Do not edit it.";
      if (isScalar(pair.key)) Object.assign(pair.key, { commentBefore, spaceBefore: true });
      this.document.add(pair);
    }
    this.document.setIn([LEDGER_KEY, "drafts", id], this.document.createNode({ guide, title, paths }, { flow: true }));
  }
}
