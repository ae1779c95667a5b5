/* Takes a PNG apart into the chunks that its pixels depend on, and checks them. */
import { Failure, Status } from "../../base/web/status.ts";
import { crc32, fieldsOf, join } from "./bytes.ts";

export const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const MAX_SIDE = 2 ** 31 - 1;
const INDEXED = 3;

/** By colour type: the samples that a pixel stores, and the depths that they may have. */
const FORMATS = new Map([
  [0, { samples: 1, depths: [1, 2, 4, 8, 16] }],
  [2, { samples: 3, depths: [8, 16] }],
  [INDEXED, { samples: 1, depths: [1, 2, 4, 8] }],
  [4, { samples: 2, depths: [8, 16] }],
  [6, { samples: 4, depths: [8, 16] }],
]);

interface Header {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly samples: number;
  readonly indexed: boolean;
  readonly interlaced: boolean;
}

export interface Png extends Header {
  /** Only if the pixels are indexed. */
  readonly palette: Uint8Array | undefined;
  /** The palette's alphas, or else the one transparent colour. */
  readonly transparency: Uint8Array | undefined;
  /** The filtered rows, as a raw deflate stream. */
  readonly packed: Uint8Array;
}

export function damaged(reason: string): Failure {
  return new Failure(Status.badData, `the PNG is damaged: ${reason}`);
}

/** One to write, with its length and its CRC. */
export function chunk(type: string, data: Uint8Array): Uint8Array {
  const whole = join([new Uint8Array(4), new TextEncoder().encode(type), data, new Uint8Array(4)]);
  fieldsOf(whole).setUint32(0, data.length);
  fieldsOf(whole).setUint32(8 + data.length, crc32(whole.subarray(4, -4)));
  return whole;
}

function* chunksOf(file: Uint8Array): Generator<{ type: string; data: Uint8Array }> {
  if (file.length === 0 || SIGNATURE.some((byte, i) => i < file.length && file[i] !== byte))
    throw new Failure(Status.badData, "not a PNG: it lacks the signature");
  const fields = fieldsOf(file);
  for (let at = SIGNATURE.length; ;) {
    const end = at + 8 + (at + 4 <= file.length ? fields.getUint32(at) : 0);
    if (end + 4 > file.length)
      throw new Failure(Status.badData, `the PNG is cut off after ${file.length} bytes`);
    if (crc32(file.subarray(at + 4, end)) !== fields.getUint32(end))
      throw damaged(`CRC error before byte ${end + 4}`);
    const type = String.fromCharCode(...file.subarray(at + 4, at + 8));
    if (type === "IEND") return;
    yield { type, data: file.subarray(at + 8, end) };
    at = end + 4;
  }
}

function readHeader(data: Uint8Array): Header {
  if (data.length !== 13) throw damaged("its header has the wrong size");
  const width = fieldsOf(data).getUint32(0);
  const height = fieldsOf(data).getUint32(4);
  const [depth = 0, colour = 0, compression, filter, interlace = 0] = data.subarray(8);
  const format = FORMATS.get(colour);
  if (Math.min(width, height) === 0 || Math.max(width, height) > MAX_SIDE)
    throw damaged(`no picture has ${width} x ${height} pixels`);
  if (!format?.depths.includes(depth) || compression !== 0 || filter !== 0 || interlace > 1)
    throw damaged("its header names no known format");
  const { samples } = format;
  return { width, height, depth, samples, indexed: colour === INDEXED, interlaced: interlace > 0 };
}

/** As in libpng, a tRNS that does not suit the picture is ignored. */
function suits(transparency: Uint8Array, { samples }: Header, palette?: Uint8Array): boolean {
  if (palette) return transparency.length > 0 && 3 * transparency.length <= palette.length;
  return samples % 2 === 1 && transparency.length === 2 * samples;
}

/** Drops the two bytes with which zlib opens. The chunks' CRCs stand in for its checksum. */
function rawDeflate(stream: Uint8Array): Uint8Array {
  const [method = 0, flags = 0] = stream;
  if (method % 16 !== 8 || (256 * method + flags) % 31 !== 0) throw damaged("it has no pixels");
  return stream.subarray(2);
}

export function takeApart(file: Uint8Array): Png {
  let header: Header | undefined;
  let palette: Uint8Array | undefined;
  let transparency: Uint8Array | undefined;
  const pieces: Uint8Array[] = [];
  for (const { type, data } of chunksOf(file)) {
    if (!header && type !== "IHDR") break;
    if (!header) header = readHeader(data);
    else if (type === "IDAT") pieces.push(data);
    else if (pieces.length > 0) continue;
    else if (type === "PLTE") palette = header.indexed ? data : undefined;
    else if (type === "tRNS") transparency ??= suits(data, header, palette) ? data : undefined;
    else if (/^[A-Z]/.test(type)) throw damaged(`it depends on a chunk of type ${type}`);
  }
  if (!header) throw damaged("it lacks a header");
  if (header.indexed && (!palette?.length || palette.length % 3 !== 0))
    throw damaged("it lacks a whole palette");
  return { ...header, palette, transparency, packed: rawDeflate(join(pieces)) };
}
