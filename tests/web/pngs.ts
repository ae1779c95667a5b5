/* PNG files of every kind, made without the code that is to read them. */
import { createHash } from "node:crypto";
import { crc32, deflateSync } from "node:zlib";

export function noise(seed: string, size: number): Buffer {
  return createHash("shake128", { outputLength: size }).update(seed).digest();
}

function bigEndian(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

export function pngOf(
  width: number,
  height: number,
  format: number[],
  chunks: Record<string, Buffer>,
) {
  const IHDR = Buffer.concat([bigEndian(width), bigEndian(height), Buffer.from(format)]);
  const framed = Object.entries({ IHDR, ...chunks, IEND: Buffer.alloc(0) }).flatMap(
    ([type, data]) => {
      const body = Buffer.concat([Buffer.from(type), data]);
      return [bigEndian(data.length), body, bigEndian(crc32(body))];
    },
  );
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...framed]);
}

/** The widths of the stored rows, worked out from the standard's picture of Adam7. */
function rowWidths(width: number, height: number, interlaced: boolean): number[] {
  if (!interlaced) return Array<number>(height).fill(width);
  const tile = ["16462646", "77777777", "56565656", "77777777", "36463646"];
  const passAt = (x: number, y: number) => tile[y % 8 > 4 ? y % 4 : y % 8]?.[x % 8];
  const upTo = (length: number) => Array.from({ length }, (_, i) => i);
  return upTo(7)
    .flatMap((pass) =>
      upTo(height).map((y) => upTo(width).filter((x) => passAt(x, y) === `${pass + 1}`).length),
    )
    .filter((count) => count > 0);
}

export const COLOURS = [
  { type: 0, samples: 1, depths: [1, 2, 4, 8, 16] },
  { type: 2, samples: 3, depths: [8, 16] },
  { type: 3, samples: 1, depths: [1, 2, 4, 8] },
  { type: 4, samples: 2, depths: [8, 16] },
  { type: 6, samples: 4, depths: [8, 16] },
];

interface Format {
  readonly type: number;
  readonly samples: number;
  readonly depth: number;
  readonly interlaced?: boolean;
  readonly transparent?: boolean;
}

/** Its rows take each filter in turn. */
export function noisyPng(width: number, height: number, format: Format): Buffer {
  const { type, samples, depth, interlaced = false, transparent = false } = format;
  // Any bytes make a row. The first pixel is 0, the colour that is made transparent.
  const rows = rowWidths(width, height, interlaced).map((pixels, y) => {
    const row = noise(`${depth} ${y}`, 1 + Math.ceil((pixels * samples * depth) / 8));
    return row.fill(0, 0, y === 0 ? Math.min(7, row.length) : 0).fill(y % 5, 0, 1);
  });
  const tRNS = type === 3 ? noise("alpha", 2 ** (depth - 1)) : Buffer.alloc(2 * samples);
  return pngOf(width, height, [depth, type, 0, 0, Number(interlaced)], {
    ...(type === 3 && { PLTE: noise("palette", 3 * 2 ** depth) }),
    ...(transparent && { tRNS }),
    IDAT: deflateSync(Buffer.concat(rows)),
  });
}
