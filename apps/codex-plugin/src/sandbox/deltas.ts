/** Bytes, as what differs from those sent before. An edit reads its file twice and writes it once, nearly unchanged. */
export interface Delta {
  /** Counts the messages of one direction, which must be unpacked in order. */
  serial: number;
  /** How many bytes at either end are the same. */
  head: number;
  tail: number;
  base64: string;
}

/** One end of a connection. */
export interface Deltas {
  pack(bytes: Uint8Array): Delta;
  unpack(delta: Delta): Buffer;
}

const BLOCK = 4096;

function sharedEnds(a: Buffer, b: Buffer): { head: number; tail: number } {
  const most = Math.min(a.length, b.length);
  const same = (atA: number, atB: number): boolean => a.compare(b, atB, atB + BLOCK, atA, atA + BLOCK) === 0;
  let head = 0;
  let tail = 0;
  while (head + BLOCK <= most && same(head, head)) head += BLOCK;
  while (head + tail + BLOCK <= most && same(a.length - tail - BLOCK, b.length - tail - BLOCK)) tail += BLOCK;
  return { head, tail };
}

export function createDeltas(): Deltas {
  let sent = { serial: 0, bytes: Buffer.alloc(0) };
  let received = sent;
  return {
    pack(source): Delta {
      const bytes = Buffer.from(source);
      const { head, tail } = sharedEnds(sent.bytes, bytes);
      sent = { serial: sent.serial + 1, bytes };
      return { serial: sent.serial, head, tail, base64: bytes.toString("base64", head, bytes.length - tail) };
    },
    unpack({ serial, head, tail, base64 }): Buffer {
      if (serial !== received.serial + 1) throw new Error("A message to or from the sandbox was lost.");
      const last = received.bytes;
      const parts = [last.subarray(0, head), Buffer.from(base64, "base64"), last.subarray(last.length - tail)];
      received = { serial, bytes: Buffer.concat(parts) };
      // The caller may change what it gets.
      return Buffer.from(received.bytes);
    },
  };
}
