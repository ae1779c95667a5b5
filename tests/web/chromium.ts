/* A headless Chromium with WebGPU, for as long as a test file runs. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { type Browser, chromium } from "playwright-core";

const FLAGS = [
  "--enable-unsafe-webgpu",
  // The software adapter gives every machine the same features, subgroups among them.
  "--use-webgpu-adapter=swiftshader",
];

function findChromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env.ORRERY_CHROMIUM ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert(found, "Chromium is not on PATH: install it, or name the program in ORRERY_CHROMIUM");
  return found;
}

export async function launchChromium(moreFlags: readonly string[] = []): Promise<Browser> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...FLAGS, ...moreFlags],
  });
  after(() => browser.close());
  return browser;
}
