/* The browser's codecs against libpng and libzip. They need nothing of a browser but wasm. */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import type { Pointer } from "../../src/base/web/heap.ts";
import { instantiate } from "../../src/base/web/instantiate.ts";
import { Status } from "../../src/base/web/status.ts";
import { codecImports } from "../../src/io/web/imports.ts";
import { nativeBuild, scratch, wasmFolder } from "./folders.ts";
import { COLOURS, noise, noisyPng, pngOf } from "./pngs.ts";

const PLENTY = 1 << 30;

type Call = "readPng" | "writePng" | "writePngImage" | "readZip" | "writeZip";

let sunk: Buffer[] = [];
let sinkStatus: Status = Status.ok;

const { exports, heap } = await instantiate<Record<Call, (...values: number[]) => Status>>(
  new WebAssembly.Module(readFileSync(join(wasmFolder, "codecs.wasm"))),
  (memory) => ({
    codecs: codecImports(memory),
    test: {
      sink(_user: Pointer, data: Pointer, size: number) {
        sunk.push(Buffer.from(memory.bytes(data, size)));
        return sinkStatus;
      },
    },
  }),
);

/** Bytes and strings are passed by address. */
function web(call: Call, ...values: (number | string | Uint8Array)[]) {
  sunk = [];
  const error = heap.allocate(new Uint8Array(1024));
  const words = values.map((v) => (typeof v === "number" ? v : heap.allocate(Buffer.from(v))));
  const status = exports[call](...words, error);
  const message = heap.string(error + 4);
  for (const at of [error, ...words.filter((_, i) => typeof values[i] !== "number")])
    exports.free(at);
  return { status, output: Buffer.concat(sunk), message };
}

/** Reads a PNG, or a zip's member, both ways, and gives the answer that they must agree on. */
function read(file: Uint8Array, maxBytes: number, ...member: [] | [string]) {
  const path = join(scratch, "file");
  writeFileSync(path, file);
  const decode = join(nativeBuild, "tests/files/decode");
  const native = spawnSync(decode, [path, String(maxBytes), ...member], { maxBuffer: PLENTY });
  const ours = web(member.length ? "readZip" : "readPng", file, file.length, ...member, maxBytes);
  assert.equal(ours.status, native.status, `"${ours.message}" against "${String(native.stderr)}"`);
  assert(ours.output.equals(native.stdout), "the content differs");
  if (ours.status === Status.limit) assert.equal(ours.message, String(native.stderr));
  return ours;
}

function* withEachBitFlipped(file: Buffer): Generator<Buffer> {
  for (let bit = 0; bit < 8 * file.length; bit++) {
    const damaged = Buffer.from(file);
    damaged.writeUInt8(file.readUInt8(bit >> 3) ^ (1 << (bit % 8)), bit >> 3);
    yield damaged;
  }
}

// ---- PNG ----

for (const { type, samples, depths } of COLOURS) {
  test(`PNG colour type ${type}, at each depth, filter and interlacing, gives libpng's pixels`, () => {
    for (const depth of depths)
      for (const [width, height] of [
        [1, 1],
        [3, 2],
        [37, 21],
      ] as const)
        for (const interlaced of [false, true])
          for (const transparent of type < 4 ? [false, true] : [false]) {
            const file = noisyPng(width, height, { type, samples, depth, interlaced, transparent });
            assert.equal(read(file, PLENTY).status, Status.ok);
          }
  });
}

const GREY = [8, 0, 0, 0, 0];
const blackPng = (width: number, height: number, bytes = (width + 1) * height) =>
  pngOf(width, height, GREY, { IDAT: deflateSync(Buffer.alloc(bytes)) });

test("a PNG is held to the limit, and to what its bytes could hold", () => {
  assert.equal(read(blackPng(3000, 2000), 6_000_000).status, Status.ok);
  assert.equal(read(blackPng(3000, 2000), 5_999_999).status, Status.limit);
  assert.equal(read(blackPng(2 ** 31 - 1, 2 ** 20, 9), PLENTY).status, Status.limit);
  assert.equal(read(blackPng(30000, 30000, 9), PLENTY).status, Status.badData);
});

test("a PNG with too few rows is refused, and one with too many is not", () => {
  assert.equal(read(blackPng(4, 4, 19), PLENTY).status, Status.badData);
  assert.equal(read(blackPng(4, 4, 50_000_000), 16).status, Status.ok);
});

test("a PNG that is cut off or damaged anywhere is refused", () => {
  const file = blackPng(4, 4);
  for (let size = 0; size < file.length; size++)
    assert.equal(read(file.subarray(0, size), PLENTY).status, Status.badData);
  for (const damaged of withEachBitFlipped(file))
    assert.equal(web("readPng", damaged, damaged.length, PLENTY).status, Status.badData);
});

test("libpng reads the PNG that we write", () => {
  const [width, height, stride] = [301, 203, 320];
  const [pixels, palette] = [noise("pixels", stride * height), noise("palette", 768)];
  const { output } = read(web("writePng", width, height, stride, pixels, palette).output, PLENTY);
  const colours = [...pixels]
    .filter((_, i) => i % stride < width)
    .map((index) => palette.subarray(3 * index, 3 * index + 3));
  const shape = new Uint8Array(Uint32Array.of(width, height, 3, 8).buffer);
  assert(output.equals(Buffer.concat([shape, ...colours])));
  assert.equal(web("writePng", 0, 1, 1, pixels, palette).status, Status.invalid);
});

test("libpng reads an image of any channels and bits as we wrote it", () => {
  for (const channels of [1, 2, 3, 4])
    for (const bits of [8, 16]) {
      const pixels = noise("pixels", (37 * 21 * channels * bits) / 8);
      const { output } = read(web("writePngImage", 37, 21, channels, bits, pixels).output, PLENTY);
      const shape = new Uint8Array(Uint32Array.of(37, 21, channels, bits).buffer);
      assert(output.equals(Buffer.concat([shape, pixels])));
    }
});

// ---- Zip ----

const sentence = Buffer.from("Any live cell with two or three live neighbours lives on, and on.");
const zipOf = (name: string, content: Buffer) => web("writeZip", name, content, content.length, 3);
const present = (content: Uint8Array) => Buffer.concat([Buffer.from("+"), content]);

test("libzip reads the archive that we write", () => {
  const content = Buffer.from(noise("cells", 5_000_003).map((byte) => byte & 3));
  const { output: file } = zipOf("größe.npy", content);
  assert(file.length < content.length / 2);
  assert(read(file, content.length, "größe.npy").output.equals(present(content)));
  assert.equal(read(file, content.length - 1, "größe.npy").status, Status.limit);
  assert.equal(String(read(file, 0, "empty").output), "+");
  assert.deepEqual(read(file, 0, "missing"), { status: 0, output: Buffer.alloc(0), message: "" });
  assert.equal(zipOf("", sentence).status, Status.invalid);
});

/** Lowering Python's threshold makes it use zip64 for everything. */
function pythonsZip(method: string, zip64: boolean): Buffer {
  const script = `import io, sys, zipfile
if ${zip64 ? "True" : "False"}: zipfile.ZIP64_LIMIT = zipfile.ZIP_FILECOUNT_LIMIT = 1
file = io.BytesIO()
with zipfile.ZipFile(file, "w", zipfile.${method}) as archive:
    archive.comment = b"a comment"
    archive.writestr("first", "another member")
    archive.writestr("text", sys.stdin.buffer.read())
sys.stdout.buffer.write(file.getvalue())`;
  return execFileSync("python3", ["-c", script], { input: sentence });
}

test("Python's archives are read, unless their method is not ours", () => {
  for (const zip64 of [false, true])
    for (const method of ["ZIP_STORED", "ZIP_DEFLATED"])
      assert.deepEqual(read(pythonsZip(method, zip64), PLENTY, "text").output, present(sentence));
  assert.equal(read(pythonsZip("ZIP_BZIP2", false), PLENTY, "text").status, Status.unsupported);
});

test("an archive that is cut off anywhere is refused", () => {
  const { output: file } = zipOf("text", sentence);
  for (let size = 0; size < file.length; size++)
    assert.equal(read(file.subarray(0, size), PLENTY, "text").status, Status.badData);
});

test("a damaged archive never gives damaged content", () => {
  const refusals: Status[] = [Status.badData, Status.unsupported, Status.limit];
  for (const file of [pythonsZip("ZIP_STORED", false), pythonsZip("ZIP_DEFLATED", true)]) {
    let crcFailures = 0;
    for (const damaged of withEachBitFlipped(file)) {
      const { status, output, message } = web("readZip", damaged, damaged.length, "text", PLENTY);
      if (status !== Status.ok) assert(refusals.includes(status), message);
      if (output.length > 0) assert.deepEqual(output, present(sentence));
      if (message.includes("CRC")) crcFailures++;
    }
    assert(crcFailures > 0);
  }
});

test("both writers pass on the sink's failure", (context) => {
  sinkStatus = Status.io;
  context.after(() => (sinkStatus = Status.ok));
  assert.equal(zipOf("text", sentence).status, Status.io);
  assert.equal(web("writePng", 1, 1, 1, "x", Buffer.alloc(768)).status, Status.io);
});
