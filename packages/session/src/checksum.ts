import { checksumOf } from "@proofmark/core";

/** For state in which any one wrong value could hide a finding. */
export function withChecksum<T extends object>(value: T): T & { checksum: string } {
  return { ...value, checksum: checksumOf(JSON.stringify({ ...value, checksum: undefined })) };
}

/** Whether a stored value is as `withChecksum` made it. */
export function isIntact(value: unknown): boolean {
  return value instanceof Object && "checksum" in value && withChecksum(value).checksum === value.checksum;
}
