/* The functions that codecs.c imports. Each has finished with its views of the heap before it
 * allocates there. */
import type { Heap, Pointer } from "../../base/web/heap.ts";
import { Status } from "../../base/web/status.ts";
import { readPng } from "./png_read.ts";
import { writePng, writePngImage } from "./png_write.ts";
import { ZipReader } from "./zip_read.ts";
import { type Member, writeZip } from "./zip_write.ts";

const MEMBER_BYTES = 20;
const PALETTE_BYTES = 256 * 3;

/** The import module `codecs`, for one instance. */
export function codecImports(heap: Heap): WebAssembly.ModuleImports {
  // The codecs name every fault of the data, which leaves only memory to run out of.
  const answer = (error: Pointer, work: () => void) => heap.answer(error, Status.noMemory, work);

  const spanAt = (at: Pointer) => heap.bytes(heap.word(at), heap.word(at, 1));
  const memberAt = (at: Pointer): Member => ({
    name: heap.word(at) === 0 ? "" : heap.string(heap.word(at)),
    head: spanAt(at + 4),
    body: spanAt(at + 12),
  });
  const setBytes = (at: Pointer, data: Uint8Array) => {
    heap.setWords(at, heap.allocate(data), data.length);
  };

  return {
    readPng: (file: Pointer, maxBytes: number, image: Pointer, error: Pointer) =>
      answer(error, () => {
        const { width, height, channels, bits, pixels } = readPng(spanAt(file), maxBytes);
        heap.setWords(image, width, height, channels, bits, heap.allocate(pixels));
      }),

    writePng: (picture: Pointer, file: Pointer, error: Pointer) =>
      answer(error, () => {
        const encoded = writePng({
          width: heap.word(picture, 0),
          height: heap.word(picture, 1),
          stride: heap.word(picture, 2),
          pixels: heap.bytes(heap.word(picture, 3)),
          palette: heap.bytes(heap.word(picture, 4), PALETTE_BYTES),
        });
        setBytes(file, encoded);
      }),

    writePngImage: (image: Pointer, file: Pointer, error: Pointer) =>
      answer(error, () => {
        const encoded = writePngImage({
          width: heap.word(image, 0),
          height: heap.word(image, 1),
          channels: heap.word(image, 2),
          bits: heap.word(image, 3),
          pixels: heap.bytes(heap.word(image, 4)),
        });
        setBytes(file, encoded);
      }),

    readZip: (file: Pointer, name: Pointer, maxBytes: number, member: Pointer, error: Pointer) =>
      answer(error, () => {
        const content = new ZipReader(spanAt(file)).take(heap.string(name), maxBytes);
        if (content) setBytes(member, content);
      }),

    writeZip: (members: Pointer, count: number, file: Pointer, error: Pointer) =>
      answer(error, () => {
        const list = Array.from({ length: count }, (_, i) => memberAt(members + i * MEMBER_BYTES));
        setBytes(file, writeZip(list));
      }),
  };
}
