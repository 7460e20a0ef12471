import { isUtf8 } from "node:buffer";

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

/** UTF-8, in which a byte that is not valid becomes a lone surrogate, so that two names never collapse into one. */
export function decodeLossless(input: Uint8Array): string {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.length);
  if (isUtf8(bytes)) return bytes.toString();
  const parts: string[] = [];
  let start = 0;
  for (let at = 0; at < bytes.length; ) {
    const lead = bytes[at] ?? 0;
    const length = lead < 0x80 ? 1 : Math.clz32(~lead << 24);
    if (lead < 0x80 || isUtf8(bytes.subarray(at, at + length))) {
      at += length;
    } else {
      parts.push(bytes.toString("utf8", start, at), String.fromCharCode(ESCAPE_BASE + lead));
      start = ++at;
    }
  }
  return parts.join("") + bytes.toString("utf8", start);
}

export function encodeLossless(text: string): Buffer {
  const parts = text.split(ESCAPED_BYTE);
  return Buffer.concat(
    parts.map((part, index) => (index % 2 === 0 ? Buffer.from(part) : Buffer.of(part.charCodeAt(0) - ESCAPE_BASE))),
  );
}
