/** How far to look for the NUL bytes that tell binary data, or UTF-16 without a mark, from text. */
const SNIFF_BYTES = 8000;

/**
 * Text as people save it: UTF-8 or UTF-16, with or without byte-order marks, else Latin-1.
 * Line ends become `\n`. Binary data gives undefined.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  const encoding = utf16Encoding(bytes);
  const text = encoding ? new TextDecoder(encoding).decode(bytes) : decodeNarrow(bytes);
  return text?.replace(/^\ufeff+/, "").replaceAll("\r\n", "\n");
}

function decodeNarrow(bytes: Uint8Array): string | undefined {
  if (bytes.subarray(0, SNIFF_BYTES).includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return Buffer.from(bytes).toString("latin1");
  }
}

function utf16Encoding(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const head = bytes.subarray(0, SNIFF_BYTES);
  if (bytes.length % 2 !== 0 || !head.includes(0)) return undefined;
  if (isMostlyAscii(head, 0)) return "utf-16le";
  return isMostlyAscii(head, 1) ? "utf-16be" : undefined;
}

/** Whether nine in ten of the 16-bit units are ASCII text, given which byte of each is the low one. */
function isMostlyAscii(bytes: Uint8Array, low: 0 | 1): boolean {
  let ascii = 0;
  for (let at = 0; at < bytes.length; at += 2) {
    const code = bytes[at + low] ?? 0;
    const isText = (code >= 0x20 && code < 0x7f) || (code >= 0x09 && code <= 0x0d);
    if (isText && bytes[at + 1 - low] === 0) ascii++;
  }
  return ascii >= bytes.length * 0.45;
}
