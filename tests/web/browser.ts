/* Serves page.ts from localhost to a headless Chromium, for as long as a test file runs. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";
import { build, type InlineConfig, preview } from "vite";

import { scratch, wasmFolder } from "./folders.ts";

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

const site: InlineConfig = {
  root: import.meta.dirname,
  publicDir: wasmFolder,
  logLevel: "warn",
  build: { outDir: join(scratch, "site"), emptyOutDir: true },
  preview: { host: "127.0.0.1", port: 0 },
};

const executablePath = findChromium();
await build(site);
const server = await preview(site);
after(() => server.close());
const browser = await chromium.launch({ executablePath, args: FLAGS });
after(() => browser.close());

/** Runs a function, which can see only its argument, in a fresh page. */
export async function inPage<Argument, Result>(
  argument: Argument,
  work: (argument: Argument) => Promise<Result>,
): Promise<Result> {
  const page = await browser.newPage();
  const uncaught: Error[] = [];
  page.on("pageerror", (error) => uncaught.push(error));
  try {
    await page.goto(server.resolvedUrls?.local[0] ?? assert.fail("the server has no address"));
    // Playwright's own type would unwrap handles, of which the tests pass none.
    return await page.evaluate(work as (argument: unknown) => Promise<Result>, argument);
  } finally {
    await page.close();
    assert.deepEqual(uncaught, []);
  }
}
