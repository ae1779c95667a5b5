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

/** It takes the machine's own GPU if ORRERY_REAL_GPU is set. */
export function launchChromium(): Promise<Browser> {
  const args = [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-fake-device-for-media-stream",
    ...(process.env.ORRERY_REAL_GPU ? HARDWARE : SOFTWARE),
  ];
  return chromium.launch({ executablePath: findChromium(), args });
}
