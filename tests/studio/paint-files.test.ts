/* The Paint page opens, saves and exports what the native program does. */
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { decode } from "fast-png";
import { unzipSync, zipSync } from "fflate";
import { GifReader } from "omggif";
import type { Page } from "playwright-core";

import { COLOURS, noisyPng, pngOf } from "../web/pngs.ts";
import { drop, open, saved } from "./harness.ts";
import {
  digestOf,
  digestOn,
  fixture,
  notice,
  openFile,
  painted,
  press,
  saveOra,
  stroke,
} from "./paint-oracle.ts";

const everything = fixture("paint_files/version-1.ora");
const samples = join(import.meta.dirname, "../../../shared/data/ora");
const dot = noisyPng(3, 2, { type: 6, samples: 4, depth: 8 });

function oraOf(stack: string | Buffer, members: Record<string, Uint8Array> = { "a.png": dot }) {
  const mimetype = Buffer.from("image/openraster");
  return zipSync({
    mimetype: [mimetype, { level: 0 }],
    "stack.xml": Buffer.from(stack),
    ...members,
  });
}

const imageOf = (layers: string) => `<image w="40" h="30">\n<stack>\n${layers}</stack></image>`;

function assertSamePixels(png: Uint8Array | undefined, expected: Uint8Array | undefined): void {
  const [a, b] = [decode(png ?? assert.fail()), decode(expected ?? assert.fail())];
  assert.deepEqual([a.width, a.height, a.channels], [b.width, b.height, b.channels]);
  assert(Buffer.from(a.data).equals(Buffer.from(b.data)), "the pixels differ");
}

function framesOf(gif: Uint8Array) {
  const reader = new GifReader(gif);
  return Array.from({ length: reader.numFrames() }, (_, i) => {
    const pixels = Buffer.alloc(4 * reader.width * reader.height);
    reader.decodeAndBlitFrameRGBA(i, pixels);
    const { delay, disposal } = reader.frameInfo(i);
    return { width: reader.width, loops: reader.loopCount(), delay, disposal, pixels };
  });
}

async function exported(page: Page, format: string, scale: number) {
  await page.keyboard.press("Control+e");
  await page.getByRole("radio", { name: format }).check();
  await page.getByLabel("Enlarge, exactly").fill(String(scale));
  await page.keyboard.press("Tab");
  return saved(page, () => press(page, "Export"));
}

test("a drawing passes both ways, and exports as it does natively", async (t) => {
  const page = await open(t, "paint.html");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.keyboard.press("Control+o"),
  ]);
  await chooser.setFiles({ name: "all.ora", mimeType: "image/openraster", buffer: everything });
  await page.waitForFunction(() => document.title.startsWith("all "));

  const file = await saveOra(page);
  assert.equal(digestOf(file), digestOf(everything));
  assert.equal(file.toString("latin1", 30, 54), "mimetypeimage/openraster");
  const [ours, native] = [unzipSync(file), unzipSync(painted("out.ora", everything))];
  assert.deepEqual(Object.keys(ours), Object.keys(native));
  for (const name of Object.keys(native))
    if (name.endsWith(".png")) assertSamePixels(ours[name], native[name]);
    else assert.deepEqual(ours[name], native[name]);

  const png = await exported(page, "PNG", 7);
  assert.equal(png.name, "all-7x.png");
  assertSamePixels(png.content, painted("out.png --scale 7", everything));
  const frames = framesOf((await exported(page, "GIF", 3)).content);
  assert(frames.length > 1);
  assert.deepEqual(frames, framesOf(painted("out.gif --scale 3", everything)));
});

test(
  "other programs' files open as they do natively",
  { skip: !existsSync(samples) },
  async (t) => {
    const page = await open(t, "paint.html");
    for (const name of readdirSync(samples).filter((file) => file.endsWith(".ora"))) {
      const file = readFileSync(join(samples, name));
      await openFile(page, name, file);
      assert.equal(await digestOn(page), digestOf(file), name);
    }
  },
);

test("any PNG is a layer or a drawing, and the browser reads other pictures", async (t) => {
  const page = await open(t, "paint.html");
  const pngs = COLOURS.flatMap(({ depths, ...colour }) =>
    depths.flatMap((depth) =>
      [false, true].flatMap((interlaced) =>
        (colour.type < 4 ? [false, true] : [false]).map((transparent) =>
          noisyPng(37, 21, { ...colour, depth, interlaced, transparent }),
        ),
      ),
    ),
  );
  const layers = pngs.map((_, i) => `<layer src="${i}.png"/>`).join("");
  const ora = oraOf(imageOf(layers), Object.fromEntries(pngs.map((png, i) => [`${i}.png`, png])));
  await openFile(page, "layers.ora", ora);
  assert.equal(await digestOn(page), digestOf(ora));

  const deep = noisyPng(257, 131, { type: 6, samples: 4, depth: 16 });
  await openFile(page, "deep.png", deep);
  assert.equal(await digestOn(page), digestOf(deep));

  const teal = [
    '{"op":"canvas","width":33,"height":17}',
    '{"op":"fill","at":[0,0],"color":"#208080"}',
  ];
  await openFile(page, "photo.jpg", painted("out.jpg", undefined, teal));
  const { width, height, data } = decode((await exported(page, "PNG", 1)).content);
  assert.deepEqual([width, height], [33, 17]);
  assert(data.every((value, i) => Math.abs(value - ([0x20, 0x80, 0x80, 0xff][i % 4] ?? 0)) <= 2));
});

test("names and notes stay text, in any encoding", async (t) => {
  const page = await open(t, "paint.html");
  const markup = "<img src=x onerror=alert(1)>ö";
  const escaped = markup.replace("<", "&lt;");
  const stack = imageOf(`<layer src="a.png" name="${escaped}" composite-op="${escaped}"/><text/>`);
  const encodings = [
    Buffer.from(`\ufeff${stack.replaceAll("\n", "\r\n")}`),
    Buffer.from(`\ufeff${stack}`, "utf16le"),
    Buffer.from(`\ufeff${stack}`, "utf16le").swap16(),
    Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${stack}`, "latin1"),
    Buffer.from(`<!DOCTYPE image SYSTEM "a[1].dtd">${stack}`),
  ];
  for (const [i, xml] of encodings.entries()) {
    await openFile(page, `<i>${i}.ora`, oraOf(xml));
    assert.equal(await digestOn(page), digestOf(oraOf(xml)));
  }
  const notes = await notice(page, "<i>4.ora is open").innerText();
  assert(notes.includes(`\`${markup}\` is unknown`) && notes.includes("the element `text`"), notes);
  await page.locator(".panel").getByText(markup).first().waitFor();
  assert.equal(await page.locator("img[src=x], .notice i").count(), 0);
});

test("a bad file is named, and the drawing stays", async (t) => {
  const page = await open(t, "paint.html");
  await openFile(page, "all.ora", everything);
  const layer = '<layer src="a.png" name="Ink"/>';
  const rgba = (width: number, height: number, bytes: number) => ({
    "a.png": pngOf(width, height, [8, 6, 0, 0, 0], { IDAT: deflateSync(Buffer.alloc(bytes)) }),
  });
  const cases: [Uint8Array | string, RegExp][] = [
    ["", /neither OpenRaster nor a picture/],
    ["Dear diary", /neither OpenRaster nor a picture/],
    [everything.subarray(0, 2000), /cut off/],
    [dot.subarray(0, 40), /PNG is cut off/],
    [zipSync({ other: dot }), /lacks stack.xml/],
    [oraOf(""), /line 1: it is not sound XML/],
    [oraOf(imageOf("<layer src=a.png/>")), /line 3: it is not sound XML/],
    [oraOf(imageOf('<layer\nx="1"/>')), /line 3: the attribute `src` is missing/],
    [oraOf(`<!DOCTYPE image [\n<!ENTITY a "b">]>${imageOf(layer)}`), /line 1: .*declare entities/],
    [oraOf('<image w="32769" h="1"><stack/></image>'), /limit of 32768/],
    [oraOf(`<image w="1" h="1">${"<a>".repeat(100_000)}`), /limit of 64 deep/],
    [oraOf(imageOf(layer.repeat(1025))), /limit is 1024 layers/],
    [oraOf('<image xmlns:o="urn:orrery:openraster" o:version="2"/>'), /needs a newer Orrery/],
    [oraOf(imageOf(layer), {}), /layer `Ink`: the archive lacks `a.png`/],
    [oraOf(imageOf(layer), rgba(4, 4, 67)), /layer `Ink`: a.png: the PNG is damaged/],
    [oraOf(imageOf(layer), rgba(65537, 1, 262149)), /limit of 65536 a side/],
    [oraOf(imageOf(layer), rgba(30000, 30000, 9)), /cannot hold 30000 x 30000/],
  ];
  for (const [i, [file, cause]] of cases.entries()) {
    await drop(page, `bad-${i}.ora`, file);
    assert.match(await notice(page, `bad-${i}.ora: `).innerText(), cause);
  }
  assert.equal(await digestOn(page), digestOf(everything));
});

test("unsaved work is discarded only when the user says so", async (t) => {
  const page = await open(t, "paint.html");
  const blank = await digestOn(page);
  await stroke(page);
  await page.locator("[data-unsaved]").waitFor();
  await page.getByRole("button", { name: /^New/ }).first().click();
  await press(page, "Create");
  await page.getByRole("dialog", { name: "Save this drawing first?" }).waitFor();
  await page.keyboard.press("Escape");
  await drop(page, "all.ora", everything);
  await press(page, "Cancel");

  await drop(page, "all.ora", everything);
  const rescued = await saved(page, () => press(page, "Save as .ora"));
  assert.notEqual(digestOf(rescued.content), blank);
  await page.waitForFunction(() => document.title.startsWith("all "));

  await stroke(page);
  await page.locator("[data-unsaved]").waitFor();
  await drop(page, "dot.png", dot);
  await press(page, "Discard");
  await page.waitForFunction(() => document.title.startsWith("dot "));
  assert.equal(await digestOn(page), digestOf(dot));
});
