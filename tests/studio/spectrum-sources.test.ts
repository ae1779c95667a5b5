/* The Spectrum page's sources: the Mandelbrot set, files and the camera. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { scratch } from "../web/folders.ts";
import { askNatively } from "../web/native.ts";
import {
  drop,
  eventually,
  look,
  newTab,
  open,
  PHONE,
  type Pixels,
  pixelsOf,
  ready,
  site,
} from "./harness.ts";
import {
  canvasOf,
  complaint,
  dragBetween,
  enter,
  expectWave,
  give,
  GRATING,
  greyPng,
  numberIn,
  pick,
  placesIn,
  press,
  save,
  see,
  showing,
  WAVES,
} from "./spectrum-probes.ts";

function ffmpeg(options: string, name: string): Buffer {
  writeFileSync(join(scratch, "grating.png"), GRATING);
  execFileSync("ffmpeg", ["-v", "error", "-y", ...options.split(" "), name], { cwd: scratch });
  return readFileSync(join(scratch, name));
}

function meanDifference(a: Pixels, b: Pixels): number {
  const differences = placesIn(a).flatMap((place) =>
    a.at(...place).map((value, channel) => Math.abs(value - (b.at(...place)[channel] ?? NaN))),
  );
  return differences.reduce((sum, value) => sum + value) / differences.length;
}

async function whereabouts(page: Page): Promise<{ x: number; y: number; zoom: number }> {
  const text = await page.locator("#whereabouts").innerText();
  const [x = NaN, y = NaN, zoom = NaN] = (text.match(/-?\d[\d.e-]*/g) ?? []).map(Number);
  return { x, y, zoom };
}

/** Orbits near the set's edge are chaotic, so two GPUs differ in a few pixels. */
async function expectTheSet(page: Page): Promise<void> {
  const { x, y, zoom } = await whereabouts(page);
  askNatively(
    `mandelbrot --size 256x256 --iterations 500 --center ${x},${y} --zoom ${zoom} --out set.png`,
  );
  const wanted = pixelsOf(readFileSync(join(scratch, "set.png")));
  const difference = meanDifference(wanted, pixelsOf((await save(page, "result")).content));
  assert(difference < 1, `the pictures differ by ${difference}`);
}

test("the Mandelbrot set is the command line's, wherever mouse and keys take it", async (t) => {
  const page = await open(t, "spectrum.html");
  for (const pane of ["picture", "spectrum", "result"] as const) {
    const pixels = await look(canvasOf(page, pane));
    assert(new Set(placesIn(pixels).map((place) => pixels.at(...place).join())).size > 300);
  }
  await pick(page, "All");
  await page.getByLabel("Size").selectOption("256");
  const canvas = canvasOf(page, "picture");
  await canvas.press("0");
  await canvas.press("+");
  assert.deepEqual(await whereabouts(page), { x: -0.75, y: 0, zoom: 1.25 });
  await canvas.press("ArrowUp");
  assert((await whereabouts(page)).y > 0.1);
  await expectTheSet(page);

  await canvas.press("0");
  const { width, height } = (await canvas.boundingBox()) ?? assert.fail();
  const quarter = (0.96 * Math.min(width, height)) / 4;
  await canvas.hover({ position: { x: width / 2 + quarter, y: height / 2 } });
  await page.mouse.wheel(0, -400);
  await eventually(async () => {
    // The point under the mouse, 0, stays a quarter of the side from the middle.
    const { x, y, zoom } = await whereabouts(page);
    assert(zoom === 2 && Math.hypot(x + 0.375, y) < 0.02, `${x}, ${y} at ${zoom}`);
  });
  await expectTheSet(page);
});

test("on a phone the panes stack, and two fingers zoom the set", async (t) => {
  const page = await open(t, "spectrum.html", PHONE);
  const picture = (await canvasOf(page, "picture").boundingBox()) ?? assert.fail();
  const spectrum = (await canvasOf(page, "spectrum").boundingBox()) ?? assert.fail();
  assert(spectrum.y > picture.y + picture.height && spectrum.width === PHONE.viewport.width);
  const before = await whereabouts(page);
  const glass = await page.context().newCDPSession(page);
  const fingers = (apart: number) =>
    [-1, 1].map((side) => ({
      x: picture.x + picture.width / 2 + side * apart,
      y: picture.y + picture.height / 2,
    }));
  await glass.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
  await glass.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(60) });
  await glass.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await eventually(async () => {
    assert(Math.abs((await whereabouts(page)).zoom / before.zoom - 3) < 0.01);
  });
});

test("files", async (t) => {
  const page = await open(t, "spectrum.html");

  await t.test("a JPEG is opened, and a PNG pasted", async () => {
    ffmpeg("-i grating.png -q:v 1", "grating.jpg");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
    await chooser.setFiles(join(scratch, "grating.jpg"));
    await showing(page, "grating.jpg");
    await pick(page, "All");
    await expectWave(page, 1, { within: 8 });
    await page.evaluate(
      (bytes) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([Uint8Array.from(bytes)], "pasted.png"));
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      },
      [...greyPng(8, () => 40)],
    );
    await expectWave(page, 0, { mean: 40, within: 0 });
  });

  await t.test("what is bad, huge or refused is told, and changes nothing", async () => {
    await give(page, "grating.png", GRATING);
    const huge = Buffer.from(GRATING);
    huge.writeUInt32BE(400_000, 16);
    const cases = [
      ["cut.png", GRATING.slice(0, -40), /^cut\.png: /],
      ["huge.png", huge, /400000 × 48 pixels, and this page takes 16\.8 million/],
      ["wide.jpg", ffmpeg("-i grating.png -s 8200x8", "wide.jpg"), /8200 × 8 pixels/],
      ["<i>notes.txt", "words", /<i>notes\.txt is not a picture/],
      ["empty.png", "", /empty\.png is not a picture/],
      ["noise.mp4", "not a video", /noise\.mp4 is not a video that this browser can play/],
      ["sound.webm", ffmpeg("-f lavfi -i sine=d=1", "sound.webm"), /sound\.webm is not a video/],
    ] as const;
    for (const [name, content, words] of cases) {
      await drop(page, name, content);
      await complaint(page, words);
    }
    await press(page, "Camera");
    await complaint(page, /The camera was refused/);
    await pick(page, "Low-pass");
    await pick(page, "All");
    await showing(page, "grating.png");
    await expectWave(page, 1);
  });

  await t.test("a video plays, seeks, and is filtered as it goes", async () => {
    const brighter = "lutyuv=y=val+43:enable=gte(t\\,2)";
    await give(
      page,
      "clip.webm",
      ffmpeg(
        `-loop 1 -r 4 -t 4 -i grating.png -vf format=yuv420p,${brighter} -lossless 1`,
        "clip.webm",
      ),
    );
    await expectWave(page, 1, { mean: 150, within: 5 });
    await pick(page, "Notch");
    await dragBetween(page, WAVES, WAVES);
    await expectWave(page, 0, { within: 5 });
    await expectWave(page, 0, { mean: 150, within: 5 });
    await press(page, "Pause");
    for (const [seconds, mean] of [
      [0.5, 100],
      [3, 150],
    ] as const) {
      await enter(numberIn(page, "Seconds"), seconds);
      await expectWave(page, 0, { mean, within: 5 });
    }
  });
});

test("the camera is live, is filtered, and is let go for another source", async (t) => {
  const page = await newTab(t, { permissions: ["camera"] });
  await page.addInitScript(() => {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wishes) => {
      const stream = await ask(wishes);
      Reflect.set(window, "cameraIsOn", () => stream.active);
      return stream;
    };
  });
  await page.goto(`${site}spectrum.html`);
  await ready(page);
  await press(page, "Camera");
  await showing(page, "Camera");
  await page.locator("#result .caption").getByText("640 × 480").waitFor();
  await pick(page, "High-pass");

  // The fake camera shows a turning disc on green, and a high-pass makes flat ground grey.
  await eventually(async () => {
    const [red, green, blue] = (await see(page, "picture")).at(8, 40);
    assert(green > 100 && red < 40 && blue < 40);
    for (const value of (await see(page, "result")).at(8, 40)) assert(Math.abs(value - 128) < 5);
  });
  for (const pane of ["spectrum", "result"] as const) {
    const first = await see(page, pane);
    await eventually(async () => {
      assert(meanDifference(first, await see(page, pane)) > 0.1);
    });
  }
  assert.equal(await page.evaluate("cameraIsOn()"), true);
  await give(page, "grating.png", GRATING);
  assert.equal(await page.evaluate("cameraIsOn()"), false);
});
