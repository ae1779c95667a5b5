/* What the tests of the Simulate page share. */
import assert from "node:assert/strict";
import type { TestContext } from "node:test";

import type { Locator, Page } from "playwright-core";

import { runNatively } from "../web/native.ts";
import { eventually, look, open, type Pixels } from "./harness.ts";

export type Colour = [number, number, number];

/** Wide enough for the panel to stand beside a picture. */
export const COMPACT = { viewport: { width: 760, height: 480 } };

export function openRun(t: TestContext, address: string): Promise<Page> {
  return open(t, address, { ...COMPACT, permissions: ["clipboard-read", "clipboard-write"] });
}

/** Waits until the run is at rest. */
export async function shownHash(page: Page): Promise<string> {
  await page.locator("#hash:not(:empty), .notice[role=alert]").first().waitFor();
  assert.deepEqual(await page.locator(".notice[role=alert]").allTextContents(), []);
  return page.locator("#hash").innerText();
}

/** Waits until the page shows the hash that `orrery run` gives for these words. */
export async function agrees(page: Page, command: string): Promise<void> {
  const { hash } = runNatively(command);
  await eventually(async () => {
    assert.equal(await page.locator("#hash").textContent(), hash, command);
  });
}

export async function shownStep(page: Page): Promise<number> {
  return Number((await page.locator("#step").innerText()).replaceAll(",", ""));
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function type(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export async function addressHas(page: Page, key: string, value: RegExp | null): Promise<void> {
  await eventually(async () => {
    const found = await page.evaluate(
      (name) => new URLSearchParams(location.search).get(name),
      key,
    );
    if (value) assert.match(found ?? "", value);
    else assert.equal(found, null);
  });
}

export function screenOf(page: Page): Locator {
  return page.locator("canvas.screen");
}

/** Waits until the picture passes the check. */
export function sees(target: Locator, check: (pixels: Pixels) => void): Promise<void> {
  return eventually(async () => {
    check(await look(target));
  });
}

export function isLit(colour: Colour): boolean {
  return Math.max(...colour) > 120;
}

/** Below the tools, which stand over the picture's corner. */
export function boxAround(pixels: Pixels, wanted: (colour: Colour) => boolean = isLit) {
  const box = { left: Infinity, top: Infinity, right: -1, bottom: -1, count: 0 };
  for (let y = 4; y < pixels.height - 4; y++)
    for (let x = y < 56 ? 130 : 4; x < pixels.width - 4; x++) {
      if (!wanted(pixels.at(x, y))) continue;
      [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
      [box.top, box.bottom] = [Math.min(box.top, y), y];
      box.count++;
    }
  return { ...box, width: box.right - box.left + 1, height: box.bottom - box.top + 1 };
}

export function near(found: number, wanted: number, slack = 3): void {
  assert.ok(Math.abs(found - wanted) <= slack, `${found} is not near ${wanted}`);
}

/** From the middle of the picture. */
export async function drag(page: Page, dx: number, dy: number): Promise<void> {
  const { x, y, width, height } = (await screenOf(page).boundingBox()) ?? assert.fail("no picture");
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 2 });
  await page.mouse.up();
}

/** As going back or forward does: no new page, so the kernels compiled so far serve again. */
export async function goTo(page: Page, address: string): Promise<void> {
  await page.evaluate((to) => {
    history.pushState(null, "", to);
    dispatchEvent(new PopStateEvent("popstate"));
  }, address);
}
