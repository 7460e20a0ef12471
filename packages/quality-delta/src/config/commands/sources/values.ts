import { shorten } from "@proofmark/core";
import { isRecord } from "../../formats/document";
import type { Environment } from "../model";

export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

/** A list as it is, and anything else as a list of one. */
export function itemsOf(value: unknown): unknown[] {
  return value === undefined || value === null ? [] : [value].flat(3);
}

export function stringsOf(value: unknown): string[] {
  return itemsOf(value).filter((item) => typeof item === "string");
}

/** Later layers win. */
export function environmentOf(...layers: unknown[]): Environment {
  return Object.fromEntries(
    layers.flatMap((layer) => Object.entries(recordOf(layer)).map(([name, value]) => [name, textOf(value)])),
  );
}

export function textOf(value: unknown): string {
  return typeof value === "object" ? "" : String(value ?? "");
}

export function quoted(text: string): string {
  return `\`${shorten(text.trim().split("\n")[0] ?? "", 60)}\``;
}
