/* What the tests of the Paint page's files and storage share. The native program is their oracle. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Locator, Page } from "playwright-core";

import { scratch } from "../web/folders.ts";
import { askNatively } from "../web/native.ts";
import { drop, saved } from "./harness.ts";

export const fixture = (name: string) => readFileSync(join(import.meta.dirname, "..", name));

/** The file that `orrery paint` makes of another, or of nothing, and some lines of a script. */
export function painted(out: string, from: Uint8Array | undefined, lines: string[] = []): Buffer {
  // A script may not be empty.
  const script = lines.length > 0 ? lines : ['{"op":"add_frame"}', '{"op":"undo"}'];
  writeFileSync(join(scratch, "script.jsonl"), script.join("\n"));
  if (from) writeFileSync(join(scratch, "from"), from);
  askNatively(`paint script.jsonl ${from ? "--open from " : ""}--out ${out}`);
  return readFileSync(join(scratch, out.split(" ")[0] ?? out));
}

/** Of every layer, frame and property, as the same drawing gives the same bytes. */
export function digestOf(file: Uint8Array | undefined, lines?: string[]): string {
  return createHash("sha256")
    .update(painted("out.ora", file, lines))
    .digest("hex");
}

export async function saveOra(page: Page): Promise<Buffer> {
  return (await saved(page, () => page.keyboard.press("Control+s"))).content;
}

export async function digestOn(page: Page): Promise<string> {
  return digestOf(await saveOra(page));
}

/** Into a page that has no unsaved work. The file's stem must be new to it. */
export async function openFile(page: Page, name: string, file: Uint8Array): Promise<void> {
  await drop(page, name, file);
  const title = name.replace(/\.[^.]*$/, "");
  await page.waitForFunction((stem) => document.title.startsWith(`${stem} `), title);
}

/** Across the middle of the stage, `down` pixels below its centre. */
export async function stroke(page: Page, down = 0): Promise<void> {
  const box = (await page.locator(".stage canvas").first().boundingBox()) ?? assert.fail();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2 + down];
  await page.mouse.move(x - 40, y - 10);
  await page.mouse.down();
  await page.mouse.move(x + 40, y + 10, { steps: 4 });
  await page.mouse.up();
}

export function notice(page: Page, text: string | RegExp): Locator {
  return page.locator(".notice").filter({ hasText: text });
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("dialog").last().getByRole("button", { name, exact: true }).click();
}
