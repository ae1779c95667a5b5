/* What PNG and zip share: fields, checksums and deflate streams. */
import { Inflate } from "fflate";

/** The most that a deflate stream can expand: 258 bytes from two bits. */
export const MAX_DEFLATE_RATIO = 1032;

/** Inflating goes piece by piece, so it stops at most 16 MiB past what was asked for. */
const PIECE_BYTES = 16384;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

export function crc32(data: Uint8Array): number {
  let crc = -1;
  // eslint-disable-next-line @typescript-eslint/prefer-for-of -- an iterator is several times slower
  for (let i = 0; i < data.length; i++)
    crc = (crc >>> 8) ^ (CRC_TABLE[(crc ^ (data[i] ?? 0)) & 0xff] ?? 0);
  return ~crc >>> 0;
}

export function fieldsOf(data: Uint8Array): DataView {
  return new DataView(data.buffer, data.byteOffset, data.length);
}

export function join(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** A raw deflate stream's content, as far as it is sound. */
export function* inflatedPieces(packed: Uint8Array): Generator<Uint8Array> {
  const made: Uint8Array[] = [];
  const inflater = new Inflate((piece) => made.push(piece));
  for (let at = 0; at < packed.length; at += PIECE_BYTES) {
    try {
      inflater.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
    } catch {
      return;
    }
    yield* made.splice(0);
  }
}

/** The first `limit` bytes of a raw deflate stream, or all if fewer; undefined if it is damaged. */
export function inflateUpTo(packed: Uint8Array, limit: number): Uint8Array | undefined {
  const content = new Uint8Array(limit);
  let size = 0;
  const inflater = new Inflate((piece) => {
    const wanted = piece.subarray(0, limit - size);
    content.set(wanted, size);
    size += wanted.length;
  });
  try {
    for (let at = 0; at < packed.length && size < limit; at += PIECE_BYTES)
      inflater.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
  } catch {
    return undefined;
  }
  return content.subarray(0, size);
}
