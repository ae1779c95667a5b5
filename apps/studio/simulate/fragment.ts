/* A small file in a link's fragment, which a browser never sends to a server. */
import { unzlibSync, zlibSync } from "fflate";

const PREFIX = "#file=";
/** Of the fragment. It also bounds what a link can unpack to, at about 25 MB. */
const MOST_CHARACTERS = 32_000;
const MOST_BYTES = 2 ** 20;

const packed = new WeakMap<Uint8Array, string>();

/** In the alphabet for addresses, without padding. */
function toBase64(bytes: Uint8Array): string {
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array {
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}

/** fflate does not test the checksum at a stream's end, but it does write one. */
function unpack(stream: Uint8Array): Uint8Array {
  const file = unzlibSync(stream);
  const checksumOf = (bytes: Uint8Array) => bytes.slice(-4).join();
  if (checksumOf(stream) !== checksumOf(zlibSync(file, { level: 0 })))
    throw new Error("the checksum is wrong");
  return file;
}

/** Undefined if it is too large. */
export function packFile(file: Uint8Array): string | undefined {
  if (file.length > MOST_BYTES) return undefined;
  const fragment = packed.get(file) ?? PREFIX + toBase64(zlibSync(file, { level: 9 }));
  packed.set(file, fragment);
  return fragment.length <= MOST_CHARACTERS ? fragment : undefined;
}

/** Undefined if the fragment is about something else. */
export function unpackFile(fragment: string): Uint8Array | undefined {
  if (!fragment.startsWith(PREFIX)) return undefined;
  if (fragment.length > MOST_CHARACTERS)
    throw new Error(`the file in the link is past the limit of ${MOST_CHARACTERS} characters`);
  try {
    return unpack(fromBase64(fragment.slice(PREFIX.length)));
  } catch (cause) {
    throw new Error("the file in the link is damaged or cut short; copy the link again", { cause });
  }
}
