/* Pictures for the Spectrum page, and ways to see what it makes of them. */
import assert from "node:assert/strict";

import { encode } from "fast-png";
import type { Locator, Page } from "playwright-core";

import { drop, eventually, look, type Pixels, saved } from "./harness.ts";

export type Pane = "picture" | "spectrum" | "result";
export type Spot = readonly [number, number];

export const WIDTH = 64;
export const HEIGHT = 48;
/** The grating's waves across and down. */
export const WAVES: Spot = [12, -8];
/** How much of its pane a picture takes. */
const FITTED = 0.96;

export function greyPng(depth: 8 | 16, shade: (x: number, y: number) => number): Uint8Array {
  const values = Array.from({ length: WIDTH * HEIGHT }, (_, i) =>
    Math.round(shade(i % WIDTH, Math.floor(i / WIDTH))),
  );
  const data = depth === 8 ? Uint8Array.from(values) : Uint16Array.from(values);
  return encode({ width: WIDTH, height: HEIGHT, channels: 1, depth, data });
}

export function wave(x: number, y: number): number {
  return Math.cos(2 * Math.PI * ((WAVES[0] * x) / WIDTH + (WAVES[1] * y) / HEIGHT));
}

export const GRATING = greyPng(8, (x, y) => 100 + 80 * wave(x, y));

export const canvasOf = (page: Page, pane: Pane): Locator => page.locator(`#${pane} canvas`);
export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();
export const pick = (page: Page, name: string) =>
  page.getByRole("radio", { name, exact: true }).check();
export const save = (page: Page, what: string) => saved(page, () => press(page, `Save ${what}`));
export const numberIn = (page: Page, label: string) =>
  page.getByLabel(`${label}, exactly`, { exact: true });

export async function enter(box: Locator, text: string | number): Promise<void> {
  await box.fill(String(text));
  await box.press("Enter");
}

export async function showing(page: Page, name: string): Promise<void> {
  await page.locator("#picture .caption").getByText(name, { exact: true }).waitFor();
}

export async function give(page: Page, name: string, content: Uint8Array): Promise<void> {
  await drop(page, name, content);
  await showing(page, name);
}

export async function complaint(page: Page, words: RegExp): Promise<void> {
  await page.locator(".notice[role=alert]").filter({ hasText: words }).waitFor();
  await press(page, "Dismiss");
}

/** Where the middle of a pixel of a fitted picture lies in its pane. */
function within(pane: { width: number; height: number }, x: number, y: number): Spot {
  const scale = FITTED * Math.min(pane.width / WIDTH, pane.height / HEIGHT);
  return [
    pane.width / 2 + (x + 0.5 - WIDTH / 2) * scale,
    pane.height / 2 + (y + 0.5 - HEIGHT / 2) * scale,
  ];
}

/** A pane's pixels, one for each of a fitted picture of WIDTH x HEIGHT. */
export async function see(page: Page, pane: Pane): Promise<Pixels> {
  const pixels = await look(canvasOf(page, pane));
  return { width: WIDTH, height: HEIGHT, at: (x, y) => pixels.at(...within(pixels, x, y)) };
}

/** Where a spot of the spectrum is on the page. */
export async function pointOf(page: Page, [across, down]: Spot): Promise<Spot> {
  const box = (await canvasOf(page, "spectrum").boundingBox()) ?? assert.fail("no spectrum");
  const [x, y] = within(box, WIDTH / 2 + across, HEIGHT / 2 + down);
  return [box.x + x, box.y + y];
}

export async function dragBetween(page: Page, from: Spot, to: Spot): Promise<void> {
  await page.mouse.move(...(await pointOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, to)), { steps: 2 });
  await page.mouse.up();
}

export function placesIn({ width, height }: Pixels): Spot[] {
  return Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
}

/** The spots that glow, from the constant term. */
export function spotsIn(spectrum: Pixels): Spot[] {
  return placesIn(spectrum)
    .filter((place) => spectrum.at(...place)[0] > 245)
    .map(([x, y]) => [x - WIDTH / 2, y - HEIGHT / 2]);
}

/** Waits until the result's pane shows this share of the grating's wave, on this mean. */
export async function expectWave(
  page: Page,
  share: number,
  { mean = 100, within: slack = 3 } = {},
): Promise<void> {
  await eventually(async () => {
    const result = await see(page, "result");
    for (const place of placesIn(result)) {
      const [got, wanted] = [result.at(...place)[1], mean + 80 * share * wave(...place)];
      assert(Math.abs(got - wanted) <= slack, `${got} at ${place.join()}, not ${wanted}`);
    }
  });
}
