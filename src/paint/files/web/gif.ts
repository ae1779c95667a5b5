import { GifWriter } from "omggif";

import type { Picture } from "../../../io/web/png_write.ts";

const COLOURS = 256;
const CLEAR_TO_BACKGROUND = 2;
/** For the headers and the palette. */
const SPARE_BYTES = 1024;

/** A looping GIF, which gives its bytes as they are made. Each piece lasts until the next. */
export class GifEncoder {
  readonly #buffer: Uint8Array;
  readonly #writer: GifWriter;

  constructor({ width, height }: Picture) {
    // At worst a pixel is a code of 12 bits.
    this.#buffer = new Uint8Array(Math.ceil(1.6 * width * height) + SPARE_BYTES);
    this.#writer = new GifWriter(this.#buffer, width, height, { loop: 0 });
  }

  #take(size: number): Uint8Array {
    this.#writer.setOutputBufferPosition(0);
    return this.#buffer.subarray(0, size);
  }

  add({ width, height, pixels, palette: rgb }: Picture, clear: number, delay: number): Uint8Array {
    const palette = Array.from({ length: COLOURS }, (_, i) =>
      rgb.subarray(3 * i, 3 * i + 3).reduce((colour, channel) => 256 * colour + channel),
    );
    // Its types ask for an array, but it only indexes.
    const indices = pixels.subarray(0, width * height) as unknown as number[];
    const options = { palette, delay, transparent: clear, disposal: CLEAR_TO_BACKGROUND };
    return this.#take(this.#writer.addFrame(0, 0, width, height, indices, options));
  }

  end(): Uint8Array {
    return this.#take(this.#writer.end());
  }
}
