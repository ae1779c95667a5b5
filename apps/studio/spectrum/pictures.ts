/* A picture file as a source. The library reads PNG, since a browser would drop half of 16 bits. */
import { messageOf } from "../shared/engine.ts";
import { bytesOf } from "../shared/files.ts";
import type { Source } from "./source.ts";

const MOST_PIXELS = 4096 * 4096;
const LONGEST_SIDE = 8192;
/** Of four 16-bit channels, with room for a file's own headers. */
const MOST_BYTES = 9 * MOST_PIXELS;

function checkSize(name: string, width: number, height: number): void {
  if (width * height > MOST_PIXELS || Math.max(width, height) > LONGEST_SIDE)
    throw new Error(
      `${name} is ${width} × ${height} pixels, and this page takes ${(MOST_PIXELS / 1e6).toFixed(1)} million, ` +
        `with sides up to ${LONGEST_SIDE}. Shrink it, or use “orrery fft” and “orrery filter”.`,
    );
}

function pngHeader(file: Uint8Array): { width: number; height: number; bits: number } | undefined {
  const textAt = (at: number, length: number) =>
    String.fromCharCode(...file.slice(at, at + length));
  if (file.length < 25 || textAt(1, 3) !== "PNG" || textAt(12, 4) !== "IHDR") return undefined;
  const view = new DataView(file.buffer, file.byteOffset);
  return { width: view.getUint32(16), height: view.getUint32(20), bits: view.getUint8(24) };
}

/** An image element tells a picture's size before its pixels are decoded. */
async function decode(file: File): Promise<ImageBitmap> {
  const unreadable = new Error(
    `${file.name} is not a picture that this browser can read. Try PNG, JPEG or WebP.`,
  );
  const image = new Image();
  const address = URL.createObjectURL(file);
  await new Promise((resolve) => {
    image.onload = image.onerror = resolve;
    image.src = address;
  });
  URL.revokeObjectURL(address);
  checkSize(file.name, image.naturalWidth, image.naturalHeight);
  return createImageBitmap(image, { premultiplyAlpha: "none" }).catch(() =>
    Promise.reject(unreadable),
  );
}

export async function openPicture(file: File): Promise<Source> {
  const { name } = file;
  const bytes = await bytesOf(file, MOST_BYTES);
  const png = pngHeader(bytes);
  if (png) {
    checkSize(name, png.width, png.height);
    return {
      kind: "file",
      name,
      deep: png.bits === 16,
      feed: (engine) =>
        engine.call("takePng", bytes, MOST_BYTES).catch((cause: unknown) => {
          throw new Error(`${name}: ${messageOf(cause)}`, { cause });
        }),
    };
  }
  const bitmap = await decode(file);
  return {
    kind: "file",
    name,
    feed: (engine) =>
      engine.withSource(bitmap, (handle) =>
        engine.call("capture", handle, bitmap.width, bitmap.height),
      ),
    release() {
      bitmap.close();
    },
  };
}
