/* Serves page.ts from localhost to a headless Chromium, for as long as a test file runs. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";

import { build, type InlineConfig, preview } from "vite";

import { launchChromium } from "./chromium.ts";
import { scratch, wasmFolder } from "./folders.ts";

const site: InlineConfig = {
  root: import.meta.dirname,
  publicDir: wasmFolder,
  logLevel: "warn",
  build: { outDir: join(scratch, "site"), emptyOutDir: true },
  preview: { host: "127.0.0.1", port: 0 },
};

await build(site);
const server = await preview(site);
after(() => server.close());
const browser = await launchChromium();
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
