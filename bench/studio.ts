/* Times the Simulate page in Chromium: its first picture, and its pace. See `make bench-studio`. */
import { gzipSync } from "node:zlib";

import type { Page } from "playwright-core";

import { serveStudio } from "../tests/studio/server.ts";
import { launchChromium } from "../tests/web/chromium.ts";

const OPENINGS = ["", "?run=life", "?run=ants", "?run=boids"];
const PACES = ["?run=life&set.width=32768&set.height=32768", "?run=boids", "?run=ants"];
const OPENINGS_TIMED = 3;
const SETTLING_MILLISECONDS = 4000;
const WATCHED_MILLISECONDS = 4000;

const server = await serveStudio();

/** Each visit has a new browser, and so nothing downloaded or compiled. */
async function visit<Result>(
  search: string,
  watch: (page: Page, bytes: number) => Promise<Result>,
): Promise<Result> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    const bodies: Promise<Buffer>[] = [];
    page.on("response", (response) => bodies.push(response.body().catch(() => Buffer.of())));
    await page.goto(server.site + search);
    await page.waitForFunction(
      () => performance.getEntriesByName("first-picture").length > 0,
      undefined,
      { timeout: 60_000 },
    );
    const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
    return await watch(
      page,
      sizes.reduce((sum, size) => sum + size, 0),
    );
  } finally {
    await browser.close();
  }
}

async function timeOpening(page: Page, bytes: number) {
  const { milliseconds, adapter } = await page.evaluate(async () => {
    const info = (await navigator.gpu.requestAdapter())?.info;
    const [mark] = performance.getEntriesByName("first-picture");
    return {
      milliseconds: mark?.startTime ?? NaN,
      adapter: `${info?.vendor} ${info?.architecture}`,
    };
  });
  return {
    adapter,
    "first picture, ms": Math.round(milliseconds),
    "kB, gzip": Math.round(bytes / 1000),
  };
}

/** Counts steps and frames by the clock, beside what the page says of itself. */
async function timePace(page: Page) {
  await page.waitForTimeout(SETTLING_MILLISECONDS);
  return page.evaluate(async (duration) => {
    const read = (id: string) =>
      Number(document.getElementById(id)?.textContent.replaceAll(",", ""));
    const nextFrame = () => new Promise<number>(requestAnimationFrame);
    const begun = await nextFrame();
    const firstStep = read("step");
    let [now, frames, shown] = [begun, 0, 0];
    for (; now - begun < duration; frames++) {
      now = await nextFrame();
      shown += read("rate");
    }
    const seconds = (now - begun) / 1000;
    return {
      "steps a second": Math.round((read("step") - firstStep) / seconds),
      "as shown": Math.round(shown / frames),
      "frames a second": Math.round(frames / seconds),
    };
  }, WATCHED_MILLISECONDS);
}

const openings = [];
for (const search of OPENINGS)
  for (let turn = 0; turn < OPENINGS_TIMED; turn++)
    openings.push({ search, ...(await visit(search, timeOpening)) });
console.table(openings);

const paces = [];
for (const search of PACES) paces.push({ search, ...(await visit(`${search}&speed=0`, timePace)) });
console.table(paces);
await server.close();
