/* Reads the members of a zip archive. fflate inflates them, but the directory is read here: fflate's
 * own reader neither checks nor reveals the CRC, so it would pass on damaged content.
 * The records are those of PKWARE's APPNOTE.TXT. */
import { Failure, inBytes, Status } from "../../base/web/status.ts";
import { crc32, fieldsOf, inflateUpTo, MAX_DEFLATE_RATIO } from "./bytes.ts";

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_HEADER = 0x02014b50;
const ZIP64_END = 0x06064b50;
const ZIP64_END_LOCATOR = 0x07064b50;
const END = 0x06054b50;
const END_BYTES = 22;
const ZIP64_EXTRA = 1;
const SEE_ZIP64 = 0xffffffff;
const ENCRYPTED = 1;
const STORED = 0;
const DEFLATED = 8;

interface Entry {
  readonly flags: number;
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  readonly packedSize: number;
  readonly offset: number;
}

function damaged(reason: string): Failure {
  return new Failure(Status.badData, `the zip archive is cut off or damaged (${reason})`);
}

/** Little-endian fields, each checked to lie within the file. */
class Archive {
  readonly #file: Uint8Array;

  constructor(file: Uint8Array) {
    this.#file = file;
  }

  get size(): number {
    return this.#file.length;
  }

  bytes(at: number, size: number): Uint8Array {
    if (at + size > this.size) throw damaged("a record runs past its end");
    return this.#file.subarray(at, at + size);
  }

  u16(at: number): number {
    return fieldsOf(this.bytes(at, 2)).getUint16(0, true);
  }

  u32(at: number): number {
    return fieldsOf(this.bytes(at, 4)).getUint32(0, true);
  }

  u64(at: number): number {
    return this.u32(at) + 2 ** 32 * this.u32(at + 4);
  }

  expect(at: number, signature: number): void {
    if (this.u32(at) !== signature) throw damaged(`there is no record at byte ${at}`);
  }
}

/** The last record is followed by a comment of up to 65,535 bytes. */
function findEnd(zip: Archive): number {
  const last = zip.size - END_BYTES;
  for (let at = last; at >= Math.max(0, last - 0xffff); at--) if (zip.u32(at) === END) return at;
  throw damaged("it has no directory");
}

function findDirectory(zip: Archive): { start: number; count: number } {
  const end = findEnd(zip);
  const locator = end - 20;
  if (locator < 0 || zip.u32(locator) !== ZIP64_END_LOCATOR)
    return { start: zip.u32(end + 16), count: zip.u16(end + 10) };
  const zip64End = zip.u64(locator + 8);
  zip.expect(zip64End, ZIP64_END);
  return { start: zip.u64(zip64End + 48), count: zip.u64(zip64End + 32) };
}

function readEntry(zip: Archive, header: number): Entry {
  let extra = header + 46 + zip.u16(header + 28);
  const extrasEnd = extra + zip.u16(header + 30);
  while (extra < extrasEnd && zip.u16(extra) !== ZIP64_EXTRA) extra += 4 + zip.u16(extra + 2);
  // The zip64 field holds just the values that did not fit, in the order read below.
  let taken = 0;
  const wide = (at: number) =>
    zip.u32(at) === SEE_ZIP64 && extra < extrasEnd ? zip.u64(extra + 4 + 8 * taken++) : zip.u32(at);
  return {
    flags: zip.u16(header + 8),
    method: zip.u16(header + 10),
    crc: zip.u32(header + 16),
    size: wide(header + 24),
    packedSize: wide(header + 20),
    offset: wide(header + 42),
  };
}

/** Where each name's header is. Of two alike, the first counts. */
function readDirectory(zip: Archive): Map<string, number> {
  const headers = new Map<string, number>();
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const { start, count } = findDirectory(zip);
  for (let index = 0, header = start; index < count; index++) {
    zip.expect(header, DIRECTORY_HEADER);
    const name = decoder.decode(zip.bytes(header + 46, zip.u16(header + 28)));
    if (!headers.has(name)) headers.set(name, header);
    header += 46 + zip.u16(header + 28) + zip.u16(header + 30) + zip.u16(header + 32);
  }
  return headers;
}

function readContent(zip: Archive, entry: Entry, maxBytes: number): Uint8Array {
  const { method, size, offset } = entry;
  if (size > maxBytes)
    throw new Failure(
      Status.limit,
      `its ${inBytes(size)} are past the limit of ${inBytes(maxBytes)}`,
    );
  if (method !== STORED && method !== DEFLATED)
    throw new Failure(
      Status.unsupported,
      `zip method ${method} is not supported; store or deflate the member`,
    );
  if (entry.flags & ENCRYPTED)
    throw new Failure(Status.unsupported, "the zip archive must be unencrypted");
  if (size > entry.packedSize * MAX_DEFLATE_RATIO)
    throw damaged(`${inBytes(entry.packedSize)} cannot hold ${inBytes(size)}`);

  zip.expect(offset, LOCAL_HEADER);
  const start = offset + 30 + zip.u16(offset + 26) + zip.u16(offset + 28);
  const packed = zip.bytes(start, entry.packedSize);
  // A byte too many shows a member that is longer than it states.
  const content = method === STORED ? packed.slice() : inflateUpTo(packed, size + 1);
  if (content?.length !== size) throw damaged(`the member is not the ${size} bytes it states`);
  if (crc32(content) !== entry.crc) throw damaged("CRC error");
  return content;
}

export class ZipReader {
  readonly #zip: Archive;
  readonly #headers: Map<string, number>;

  constructor(file: Uint8Array) {
    this.#zip = new Archive(file);
    this.#headers = readDirectory(this.#zip);
  }

  has(name: string): boolean {
    return this.#headers.has(name);
  }

  /** A copy of the member's content, or undefined if the archive lacks it. */
  take(name: string, maxBytes: number): Uint8Array | undefined {
    const header = this.#headers.get(name);
    if (header === undefined) return undefined;
    try {
      return readContent(this.#zip, readEntry(this.#zip, header), maxBytes);
    } catch (thrown) {
      if (thrown instanceof Failure) thrown.message = `${name}: ${thrown.message}`;
      throw thrown;
    }
  }
}
