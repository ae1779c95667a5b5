/* A small drawing on the Paint page, at its actual size, worked and seen as a user would. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";

import type { BrowserContextOptions, Locator, Page } from "playwright-core";

import { scratch } from "../web/folders.ts";
import { askNatively } from "../web/native.ts";
import { eventually, look, open, type Pixels, pixelsOf } from "./harness.ts";

export type Point = readonly [number, number];
export const [WIDTH, HEIGHT] = [200, 150];
export const WHITE = [255, 255, 255];
export const RED = [255, 0, 0];
export const BLUE = [0, 0, 255];
const SURROUND = "11,13,18";

/** What the page does to start a drawing on paper. */
const PAPER = [
  { op: "canvas", width: WIDTH, height: HEIGHT },
  { op: "add_layer", name: "Paper", still: true, below: 1 },
  { op: "fill", at: [0, 0], color: "#ffffff" },
  { op: "choose_layer", layer: 1 },
];

export class Sheet {
  readonly page: Page;
  readonly screen: Locator;
  /** Of the drawing, on the page. */
  #corner: Point = [0, 0];

  private constructor(page: Page) {
    this.page = page;
    this.screen = page.getByRole("img", { name: "The drawing" });
  }

  static async open(t: TestContext, options: BrowserContextOptions = {}): Promise<Sheet> {
    const sheet = new Sheet(await open(t, "paint.html", { reducedMotion: "reduce", ...options }));
    await sheet.create(WIDTH, HEIGHT);
    await sheet.keys("1");
    await sheet.locate(WIDTH, HEIGHT);
    return sheet;
  }

  async create(width: number, height: number): Promise<void> {
    if (await this.button("Menu").isVisible()) await this.button("Menu").click();
    await this.button("New").click();
    await this.page.getByLabel("Width").fill(String(width));
    await this.page.getByLabel("Height").fill(String(height));
    await this.page.keyboard.press("Enter");
    await this.page.getByText(`${width} × ${height}`, { exact: true }).waitFor();
  }

  /** The drawing's box on the page, as the screen shows it. */
  async box(): Promise<{ left: number; top: number; width: number; height: number }> {
    const seen = await look(this.screen);
    const { x, y } = (await this.screen.boundingBox()) ?? assert.fail("there is no screen");
    const inside = (length: number, at: (i: number) => number[]) =>
      Array.from({ length }, (_, i) => i).filter(
        (i) => i > 1 && i < length - 2 && String(at(i)) !== SURROUND,
      );
    const columns = inside(seen.width, (i) => seen.at(i, seen.height / 2));
    const rows = inside(seen.height, (i) => seen.at(seen.width / 2, i));
    const [left = 0, top = 0] = [columns[0], rows[0]];
    return { left: x + left, top: y + top, width: columns.length, height: rows.length };
  }

  /** Waits until the drawing shows at this size. */
  async locate(width: number, height: number): Promise<void> {
    await eventually(async () => {
      const box = await this.box();
      assert.deepEqual([box.width, box.height], [width, height]);
      this.#corner = [box.left, box.top];
    });
  }

  onPage([x, y]: Point): [number, number] {
    return [this.#corner[0] + x, this.#corner[1] + y];
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async keys(...keys: readonly string[]): Promise<void> {
    await this.screen.focus();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Types into the box of that label, or the one beside the slider of that label. */
  async enter(label: string, value: string | number): Promise<void> {
    const box = this.page.getByLabel(new RegExp(`^${label}(, exactly)?$`)).last();
    await box.fill(String(value));
    await box.press("Enter");
  }

  colour(digits: string): Promise<void> {
    return this.enter("Colour, in hexadecimal", digits);
  }

  /** Presses at the first point, and keeps the button down at the last. */
  async hold(...points: readonly Point[]): Promise<void> {
    for (const [index, point] of points.entries()) {
      await this.page.mouse.move(...this.onPage(point));
      if (index === 0) await this.page.mouse.down();
    }
  }

  /** One point is a click. The mouse then leaves, and takes its outline and previews along. */
  async drag(...points: readonly Point[]): Promise<void> {
    await this.hold(...points);
    await this.page.mouse.up();
    await this.page.mouse.move(0, 0);
  }

  /** Fills a rectangle between two corners, with the selection's tool and then the colour. */
  async block(digits: string, from: Point, to: Point): Promise<void> {
    await this.colour(digits);
    await this.keys("m");
    await this.drag(from, to);
    await this.keys("Shift+F", "Control+d");
  }

  async pixels(): Promise<Pixels> {
    const [x, y] = this.#corner;
    return pixelsOf(await this.page.screenshot({ clip: { x, y, width: WIDTH, height: HEIGHT } }));
  }

  /** Waits until each place has its colour, to within a level. */
  async shows(...expected: readonly (readonly [Point, readonly number[]])[]): Promise<void> {
    await eventually(async () => {
      const seen = await this.pixels();
      for (const [at, colour] of expected) {
        const got = seen.at(...at);
        const isNear = got.every(
          (level, channel) => Math.abs(level - (colour[channel] ?? NaN)) <= 1,
        );
        assert.ok(isNear, `${String(at)} has ${String(got)}, not ${String(colour)}`);
      }
    });
  }

  /** Waits until every pixel is as `orrery paint` makes it from these lines, on paper. */
  async matches(script: readonly object[]): Promise<void> {
    const lines = [...PAPER, ...script].map((line) => JSON.stringify(line));
    writeFileSync(join(scratch, "sheet.jsonl"), lines.join("\n"));
    askNatively("paint sheet.jsonl --out sheet.png");
    const expected = pixelsOf(readFileSync(join(scratch, "sheet.png")));
    await eventually(async () => {
      const seen = await this.pixels();
      for (let y = 0; y < HEIGHT; y++)
        for (let x = 0; x < WIDTH; x++) {
          const [got, wanted] = [String(seen.at(x, y)), String(expected.at(x, y))];
          if (got !== wanted) assert.fail(`${x},${y} has ${got}, not ${wanted}`);
        }
    });
  }
}
