/* The Spectrum page's filters, mask and expressions, on a grating. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { decode } from "fast-png";

import {
  eventually,
  loseDevice,
  newTab,
  open,
  pixelsOf,
  ready,
  site,
  watchDevices,
} from "./harness.ts";
import {
  canvasOf,
  dragBetween,
  enter,
  expectWave,
  give,
  GRATING,
  greyPng,
  HEIGHT,
  numberIn,
  pick,
  press,
  save,
  see,
  spotsIn,
  WAVES,
  wave,
  WIDTH,
} from "./spectrum-probes.ts";

const TWIN = [-WAVES[0], -WAVES[1]] as const;
const WAVELENGTH = 1 / Math.hypot(WAVES[0] / WIDTH, WAVES[1] / HEIGHT);
const lowPass = (pixels: number) => 1 / (1 + (pixels / WAVELENGTH) ** 4);

test("a grating is filtered by hand", async (t) => {
  const page = await newTab(t);
  await watchDevices(page);
  await page.goto(`${site}spectrum.html`);
  await ready(page);
  await give(page, "<b>grating.png", GRATING);
  await pick(page, "All");

  await t.test("it is two spots beside the constant term, on the screen and saved", async () => {
    await expectWave(page, 1);
    assert.deepEqual(spotsIn(await see(page, "spectrum")), [WAVES, [0, 0], TWIN]);
    const { content } = await save(page, "spectrum");
    assert.deepEqual(spotsIn(pixelsOf(content)), [WAVES, [0, 0], TWIN]);
  });

  await t.test("a pane is enlarged, and the others come back", async () => {
    await press(page, "Enlarge the result");
    assert(await canvasOf(page, "spectrum").isHidden());
    await expectWave(page, 1);
    await press(page, "Enlarge the result");
    await eventually(async () => {
      assert.deepEqual(spotsIn(await see(page, "spectrum")), [WAVES, [0, 0], TWIN]);
    });
  });

  await t.test("a ring is dragged, and its slider follows", async () => {
    await pick(page, "Low-pass");
    await enter(numberIn(page, "Finest wave"), 8);
    await expectWave(page, lowPass(8));
    await dragBetween(page, [WIDTH / 8, 0], [WIDTH / 4, 0]);
    const pixels = Number(await numberIn(page, "Finest wave").inputValue());
    assert(Math.abs(pixels - 4) < 0.15, `the ring is at ${pixels}`);
    await expectWave(page, lowPass(pixels));
  });

  await t.test("a band and a high-pass leave their share, on mid-grey", async () => {
    await pick(page, "Band");
    await enter(numberIn(page, "Finest wave"), 3);
    await enter(numberIn(page, "Coarsest wave"), 5);
    await expectWave(page, lowPass(3) * (1 - lowPass(5)), { mean: 127.5 });
    await pick(page, "High-pass");
    await expectWave(page, 1 - lowPass(5), { mean: 127.5 });
    const { data } = decode((await save(page, "result")).content);
    assert(Math.abs(Number(data[0]) - (127.5 + 80 * (1 - lowPass(5)))) < 1.5);
    await pick(page, "All");
  });

  await t.test("a notch removes it, and is moved by its twin and by its sliders", async () => {
    await pick(page, "Notch");
    await dragBetween(page, WAVES, WAVES);
    await enter(numberIn(page, "Radius"), 3);
    await expectWave(page, 0);
    await pick(page, "Move");
    await dragBetween(page, TWIN, [-24, 8]);
    await expectWave(page, 1);
    await enter(numberIn(page, "Waves across"), WAVES[0] + 4);
    await page.getByRole("slider", { name: "Waves across" }).press("ArrowLeft");
    await enter(numberIn(page, "Waves down"), WAVES[1]);
    await expectWave(page, 0.5);
    await canvasOf(page, "spectrum").press("Delete");
    await expectWave(page, 1);
  });

  await t.test("a mask over one spot removes both, and is erased, undone and turned", async () => {
    await enter(numberIn(page, "Brush radius"), 2);
    await pick(page, "Paint");
    await dragBetween(page, [6, -8], [18, -8]);
    await expectWave(page, 0);
    await page.mouse.move(0, 0);
    assert.deepEqual(spotsIn(await see(page, "spectrum")), [[0, 0]]);
    await pick(page, "Erase");
    await dragBetween(page, TWIN, TWIN);
    await expectWave(page, 1);
    await page.keyboard.press("Control+z");
    await expectWave(page, 0);
    await page.getByRole("switch").check();
    await expectWave(page, 1, { mean: 127.5 });
    await page.getByRole("switch").uncheck();
  });

  await t.test("the picture and the mask outlast the GPU", async () => {
    await loseDevice(page);
    await page.getByText("The GPU was restarted").waitFor();
    await press(page, "Dismiss");
    await expectWave(page, 0);
    await press(page, "Clear the mask");
    await expectWave(page, 1);
  });

  await t.test("keys alone paint", async () => {
    await canvasOf(page, "spectrum").press("b");
    await page.keyboard.press("Enter");
    await expectWave(page, 1, { mean: 127.5 });
    await press(page, "Clear the mask");
  });

  await t.test("16 bits come back as they went in", async () => {
    const deep = greyPng(16, (x, y) => 30000 + 7 * x + y);
    await give(page, "deep.png", deep);
    // Far from what a ramp holds, so the transforms run and change next to nothing.
    await press(page, "Add a notch");
    await enter(numberIn(page, "Radius"), 0.5);
    const { name, content } = await save(page, "result");
    assert.equal(name, "deep result.png");
    assert.deepEqual(decode(content).data, decode(deep).data);
  });
});

test("expressions give pictures, numbers and errors", async (t) => {
  const page = await open(t, "spectrum.html");
  const box = page.getByRole("textbox", { name: "Expression" });
  const answers = (text: RegExp) => page.locator("#calc-answer").getByText(text).waitFor();
  await press(page, "Mean");
  await answers(/^= 0\.\d+ red, 0\.\d+ green, 0\.\d+ blue$/);
  await give(page, "grating.png", GRATING);
  await pick(page, "All");

  await press(page, "Negative");
  await expectWave(page, -1, { mean: 155 });
  await enter(box, "sin(q)");
  await page.locator("#calc-fault").getByText("column 5: nothing is named `q`").waitFor();
  assert.equal(await box.getAttribute("aria-invalid"), "true");
  await expectWave(page, -1, { mean: 155 });

  await enter(box, "sum(x * y)");
  await answers(new RegExp(`^= ${(WIDTH * (WIDTH - 1) * HEIGHT * (HEIGHT - 1)) / 4}$`));
  assert(await page.locator("#calc-fault").isHidden());
  await enter(box, "255 * max(a)");
  await answers(/^= 180(\.0000\d*)?$/);
  await enter(box, "(1 + 2j) * w");
  await answers(/^= 64\+128j$/);

  await enter(box, `3 * cos(2*pi*(${WAVES[0]}*x/w + ${WAVES[1]}*y/h))`);
  await answers(/^Black is -3 and white is 3\.$/);
  await expectWave(page, 127.5 / 80, { mean: 127.5 });

  for (const example of await page.locator(".examples button").all()) {
    await example.click();
    const text = await box.inputValue();
    const shown = text === "mean(a)" ? "grating.png" : text;
    await page.locator("#picture .caption").getByText(shown, { exact: true }).waitFor();
  }
  await press(page, "Clear the expression");
  await eventually(async () => {
    assert.equal((await see(page, "picture")).at(1, 0)[0], Math.round(100 + 80 * wave(1, 0)));
  });
});
