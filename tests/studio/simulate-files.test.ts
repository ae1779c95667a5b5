/* Files in and out of the Simulate page, and its editor. */
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { scratch } from "../web/folders.ts";
import { runNatively } from "../web/native.ts";
import { drop, look, pixelsOf, saved } from "./harness.ts";
import {
  addressHas,
  agrees,
  boxAround,
  drag,
  near,
  openRun,
  press,
  screenOf,
  sees,
  shownHash,
  shownStep,
  type,
} from "./simulate.ts";

const BLANK = "?run=life&set.width=8&set.height=8&steps=0";
const GLIDER = "\ufeff#N Glider\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2bo$3o!\r\n";

const COUNTER = `//! model "Each cell counts"
//! world 16 x 16 wrap
struct Params {
    stride: u32, //! 1 in 1..9 live
}
//! field count u32
//! step count
fn add(cell: vec2i, value: u32) -> u32 {
    return value + params.stride;
}
//! colour cells
fn tint(cell: vec2i) -> vec3f { return vec3f(1.0, 0.0, 0.0); }
`;

function keep(name: string, content: string): string {
  writeFileSync(join(scratch, name), content);
  return content;
}

test("patterns and pictures pass both ways, and a bad file loses nothing", async (t) => {
  const page = await openRun(t, BLANK);
  await drop(page, "<b>glider.rle", keep("glider.rle", GLIDER));
  await page.getByRole("heading", { name: "<b>glider.rle" }).waitFor();
  await press(page, "Step");
  await agrees(page, "glider.rle --steps 1");
  const picture = pixelsOf((await saved(page, () => press(page, "Save picture"))).content);
  near(boxAround(picture).count, boxAround(await look(screenOf(page))).count, 0);

  for (const [name, content] of [
    ["noise.rle", "x = 3, y = 3\n3o$?!"],
    ["cut.npz", "PK\x03\x04"],
    ["empty.wgsl", ""],
  ] as const) {
    await drop(page, name, content);
    await page.getByRole("alert").getByText(name).waitFor();
  }
  await press(page, "Step");
  await agrees(page, "glider.rle --steps 2");
  await addressHas(page, "steps", /^2$/);
  await page.reload();
  await agrees(page, "glider.rle --steps 2");

  await page.keyboard.press("b");
  await drag(page, 0, 150);
  await addressHas(page, "steps", null);
  keep("painted.rle", (await saved(page, () => press(page, "Save pattern"))).content.toString());
  await agrees(page, "painted.rle --steps 0");
  assert.ok((runNatively("painted.rle --steps 0").stats.population ?? 0) > 5);

  await drop(page, "big.rle", `#C ${randomBytes(60_000).toString("hex")}\n${GLIDER.slice(1)}`);
  await page.getByRole("heading", { name: "big.rle" }).waitFor();
  await addressHas(page, "run", null);
  await press(page, "Copy link");
  await page.getByText("too large to travel in a link").waitFor();
});

test("checkpoints pass both ways between the page and the command line", async (t) => {
  const page = await openRun(t, BLANK);
  for (const world of [
    "life --set width=67 --set height=33",
    "schelling --set width=19 --set height=17 --set agents=211",
  ]) {
    runNatively(`${world} --seed 5 --steps 3 --out early.npz`);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open…")]);
    await chooser.setFiles(join(scratch, "early.npz"));
    await agrees(page, `${world} --seed 5 --steps 3`);
    assert.ok(await page.getByLabel("Width").isDisabled());
    await press(page, "Step");
    await agrees(
      page,
      `${world} --seed 5 --steps 4 ${world.startsWith("life") ? "" : "--save people=people.csv"}`.trim(),
    );
    const { name } = await saved(page, () => press(page, "Save checkpoint"));
    assert.equal(name, "early-4.npz");
    assert.equal(
      runNatively(`${name} --steps 5`).hash,
      runNatively(`${world} --seed 5 --steps 9`).hash,
    );
  }
  const { content } = await saved(page, () => press(page, "Save people"));
  assert.deepEqual(content, readFileSync(join(scratch, "people.csv")));
});

async function write(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "The model's file" }).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

function seesColour(page: Page, colour: number[]): Promise<void> {
  return sees(screenOf(page), (pixels) => {
    // The very middle is on a line of the grid.
    assert.deepEqual(pixels.at(pixels.width / 2 + 5, pixels.height / 2 + 5), colour);
  });
}

test("the editor marks faults at their lines, keeps the old run and the draft, and re-runs", async (t) => {
  const page = await openRun(t, BLANK);
  assert.ok(await page.getByRole("button", { name: "Edit" }).isDisabled());
  await drop(page, "counter.wgsl", keep("counter.wgsl", COUNTER));
  await type(page, "Stride, exactly", "3");
  await press(page, "Edit");
  const verdict = page.locator(".verdict"),
    marked = page.locator(".cm-line:has(.cm-lintRange-error)");

  for (const [sound, faulty, message] of [
    ["count u32", "count u33", /^Line 6: .*u33/],
    ["params.stride", "strode", /^Line 9: there is no `strode` here/],
    [
      "params.stride",
      "f32(1)",
      /^Line 9: an operator cannot join u32 and f32; WGSL never converts/,
    ],
    ["params.stride", "params.pace", /^Line 9: Params has no `pace`/],
    [
      "params.stride",
      "count_at(value)",
      /^Line 9: argument 1 of `count_at` is u32 where vec2<i32>/,
    ],
    ["params.stride", "count_at()", /^Line 9: `count_at` is given too few values; it takes 1/],
    ["vec3f(1.0, 0.0, 0.0)", "cell", /^Line 12: this gives vec2<i32> where vec3<f32> is needed/],
  ] as const) {
    await write(page, COUNTER.replace(sound, faulty));
    await page.keyboard.press("ControlOrMeta+s");
    await marked.filter({ hasText: faulty }).waitFor();
    assert.match(await verdict.innerText(), message);
  }
  await press(page, "Step");
  await agrees(page, "counter.wgsl --set stride=3 --steps 1");
  await seesColour(page, [255, 0, 0]);

  await addressHas(page, "edit", /1/);
  await page.reload();
  await page.locator(".cm-line", { hasText: "{ return cell; }" }).waitFor();

  await write(
    page,
    keep(
      "green.wgsl",
      COUNTER.replace("1.0, 0.0, 0.0", "0.0, 1.0, 0.0").replace("value +", "2u * value +"),
    ),
  );
  await page.keyboard.press("ControlOrMeta+s");
  await seesColour(page, [0, 255, 0]);
  assert.equal(await marked.count(), 0);
  await press(page, "Pause");
  await shownHash(page);
  const step = await shownStep(page);
  await addressHas(page, "steps", new RegExp(`^${step}$`));
  await agrees(
    await openRun(t, page.url().slice(page.url().indexOf("?"))),
    `green.wgsl --set stride=3 --steps ${step}`,
  );
});
