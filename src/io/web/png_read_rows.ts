/* Decodes any PNG to 8-bit RGBA a row at a time, so that a large, sparse picture is never whole in
 * memory. An interlaced one is, as its last pass is needed for any row. */
import { Failure, Status } from "../../base/web/status.ts";
import { inflatedPieces } from "./bytes.ts";
import { damaged, type Png, takeApart } from "./png_chunks.ts";
import { channelsOf, checkedPasses, decode, expander, unfilter } from "./png_read.ts";

const MAX_INTERLACED_BYTES = 2 ** 30;

type Samples = Uint8Array | Uint16Array;

function* interlacedRows(png: Png, fileSize: number): Generator<Samples, undefined> {
  const { pixels, bits, channels } = decode(png, fileSize, MAX_INTERLACED_BYTES);
  const samples = bits === 16 ? new Uint16Array(pixels.buffer) : pixels;
  const length = png.width * channels;
  for (let at = 0; at < samples.length; at += length) yield samples.subarray(at, at + length);
}

function* plainRows(png: Png): Generator<Samples, undefined> {
  const { width, depth, samples } = png;
  const channels = channelsOf(png);
  const expanded = new (depth === 16 ? Uint16Array : Uint8Array)(width * channels);
  const expand = expander(png, expanded);
  const isExpanded = depth === 8 && channels === samples;

  // Each begins with its filter.
  let stored = new Uint8Array(1 + Math.ceil((width * samples * depth) / 8));
  let above = stored.slice();
  let filled = 0;
  for (let piece of inflatedPieces(png.packed)) {
    while (piece.length > 0) {
      const part = piece.subarray(0, stored.length - filled);
      stored.set(part, filled);
      piece = piece.subarray(part.length);
      filled = (filled + part.length) % stored.length;
      if (filled > 0) break;
      const row = stored.subarray(1);
      unfilter(stored[0] ?? 0, row, above.subarray(1), Math.ceil((samples * depth) / 8));
      for (let x = 0; x < width && !isExpanded; x++) expand(row, x, x * channels);
      yield isExpanded ? row : expanded;
      [stored, above] = [above, stored];
    }
  }
}

export class PngRowReader {
  readonly width: number;
  readonly height: number;
  readonly #rows: Generator<Samples, undefined>;
  readonly #rgba: Uint8Array;

  constructor(file: Uint8Array, longestSide: number) {
    const png = takeApart(file);
    ({ width: this.width, height: this.height } = png);
    if (Math.max(png.width, png.height) > longestSide)
      throw new Failure(
        Status.limit,
        `a PNG of ${png.width} x ${png.height} is past the limit of ${longestSide} a side`,
      );
    checkedPasses(png, file.length);
    this.#rows = png.interlaced ? interlacedRows(png, file.length) : plainRows(png);
    this.#rgba = new Uint8Array(4 * png.width).fill(0xff);
  }

  /** It lasts until the next. */
  next(): Uint8Array {
    const row = this.#rows.next().value;
    if (!row) throw damaged("its pixels do not inflate to the stated size");
    const channels = row.length / this.width;
    if (channels === 4 && row instanceof Uint8Array) return row;
    const unit = row instanceof Uint8Array ? 1 : 257;
    const sample = (at: number) => Math.round((row[at] ?? 0) / unit);
    for (let x = 0, at = 0; x < this.width; x++, at += channels) {
      for (let c = 0; c < 3; c++) this.#rgba[4 * x + c] = sample(channels < 3 ? at : at + c);
      if (channels % 2 === 0) this.#rgba[4 * x + 3] = sample(at + channels - 1);
    }
    return this.#rgba;
  }
}
