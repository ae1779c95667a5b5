/* A headless Chromium with WebGPU. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { type Browser, chromium } from "playwright-core";

// The software adapter gives every machine the same features, subgroups among them. Without the
// last two flags, drawing on a canvas loses the device.
const SOFTWARE = [
  "--use-webgpu-adapter=swiftshader",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
const HARDWARE = ["--use-angle=vulkan", "--disable-vulkan-surface", "--ignore-gpu-blocklist"];

function findChromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env.ORRERY_CHROMIUM ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert(found, "Chromium is not on PATH: install it, or name the program in ORRERY_CHROMIUM");
  return found;
}

/** A Chromium that has only just started may deny that it has a GPU. */
async function awaitAdapter(browser: Browser): Promise<void> {
  const page = await browser.newPage();
  await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("http://localhost/");
  for (let tries = 0; tries < 20; tries++) {
    if (await page.evaluate(async () => (await navigator.gpu.requestAdapter()) !== null)) break;
    await page.waitForTimeout(250);
  }
  await page.close();
}

/** It takes the machine's own GPU if ORRERY_REAL_GPU is set. */
export async function launchChromium(): Promise<Browser> {
  const args = [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-fake-device-for-media-stream",
    ...(process.env.ORRERY_REAL_GPU ? HARDWARE : SOFTWARE),
  ];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  if (process.env.ORRERY_REAL_GPU) await awaitAdapter(browser);
  return browser;
}
