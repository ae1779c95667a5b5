/* The drawing on the stage: where the camera looks, what is previewed, and when frames are drawn. */
import { attempt } from "../shared/notice.ts";
import { frames, Screen } from "../shared/screen.ts";
import type { Drawing, Placement } from "./drawing.ts";
import type { Edit, Point } from "./edits.ts";

const CURRENT_FRAME = 2 ** 32 - 1;
const MARCH_MILLISECONDS = 150;
const ZOOM_STOPS = [1 / 256, 1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 3, 1 / 2, 2 / 3].concat([
  1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128,
]);

export class View {
  readonly screen: Screen;
  placement: Placement = { left: 0, top: 0, scale: 1 };
  grid = false;
  /** A frame to show in place of the current one, without onion skin. */
  playing: number | undefined;
  /** Runs just before each frame, so that a stroke can hand in all that it has gathered. */
  beforeFrame: (() => void) | undefined;
  readonly redraw: () => void;

  readonly #drawing: Drawing;
  readonly #handle: number;
  readonly #moveListeners: (() => void)[] = [];
  #isFitted = true;
  #lastMove = Promise.resolve(this.placement);
  #preview = { line: "", tint: 0, isSent: true };
  #march = 0;

  constructor(drawing: Drawing) {
    this.#drawing = drawing;
    this.redraw = frames(() => this.#draw());
    this.screen = new Screen("The drawing", () => {
      this.#resize();
    });
    this.#handle = drawing.engine.screen(this.screen.canvas);
    drawing.onReplace(() => {
      this.#isFitted = true;
      this.screen.measure();
      this.#resize();
    });
    drawing.onChange(() => {
      // The engine drops a preview at any edit.
      this.#preview.isSent = this.#preview.line === "";
      this.redraw();
    });
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    setInterval(() => {
      if (!drawing.state.hasSelection || calm.matches) return;
      this.#march++;
      this.redraw();
    }, MARCH_MILLISECONDS);
  }

  /** The screen's pixels to one of CSS. */
  get density(): number {
    return this.screen.width / Math.max(1, this.screen.canvas.clientWidth);
  }

  /** The place on the drawing that a pixel of the screen shows, to a hundredth. */
  placeAt(x: number, y: number): Point {
    const { left, top, scale } = this.placement;
    return [
      Math.round((100 * (x - left)) / scale) / 100,
      Math.round((100 * (y - top)) / scale) / 100,
    ];
  }

  onMove(listener: () => void): void {
    this.#moveListeners.push(listener);
  }

  pan(dx: number, dy: number): void {
    this.#isFitted = false;
    this.#follow(this.#drawing.engine.call("pan", dx, dy));
  }

  zoom(factor: number, x: number, y: number): void {
    this.#isFitted = false;
    this.#follow(this.#drawing.engine.call("zoom", factor, x, y));
  }

  /** Chooses from the scale that the moves asked for so far will have left. */
  zoomTo(choose: (scale: number) => number): void {
    const { width, height } = this.screen;
    this.#isFitted = false;
    this.#follow(
      this.#lastMove.then(({ scale }) =>
        this.#drawing.engine.call("zoom", choose(scale) / scale, width / 2, height / 2),
      ),
    );
  }

  /** To the next round scale. */
  step(closer: boolean): void {
    this.zoomTo(
      (scale) =>
        (closer
          ? ZOOM_STOPS.find((other) => other > scale * 1.01)
          : ZOOM_STOPS.findLast((other) => other < scale / 1.01)) ?? scale,
    );
  }

  fit(): void {
    this.#isFitted = true;
    this.#follow(this.#drawing.engine.call("fit"));
  }

  /** Shows what an edit would do, or with none, stops. A press is shown under "#rrggbbaa". */
  preview(edit?: Edit, colour = "#00000000"): void {
    const [line, tint] = [edit ? JSON.stringify(edit) : "", parseInt(colour.slice(1), 16)];
    if (line === this.#preview.line && tint === this.#preview.tint) return;
    this.#preview = { line, tint, isSent: false };
    this.redraw();
  }

  #resize(): void {
    if (this.#drawing.state.layers.length === 0) return;
    this.#follow(this.#drawing.engine.call("resize", this.screen.width, this.screen.height));
    if (this.#isFitted) this.fit();
  }

  #follow(move: Promise<Placement>): void {
    this.#lastMove = move.catch(() => this.placement);
    void attempt(async () => {
      this.placement = await move;
      this.redraw();
      for (const listener of this.#moveListeners) listener();
    });
  }

  async #draw(): Promise<void> {
    const { engine, onion, state } = this.#drawing;
    if (state.layers.length === 0) return;
    this.beforeFrame?.();
    await this.#drawing.caughtUp();
    if (!this.#preview.isSent) {
      this.#preview.isSent = true;
      // If the edit is refused, the user hears of it on trying it in earnest.
      await engine.call("preview", this.#preview.line, this.#preview.tint).catch(() => undefined);
    }
    const isStill = this.playing === undefined;
    await engine.call(
      "show",
      this.#handle,
      this.playing ?? CURRENT_FRAME,
      isStill ? onion.before : 0,
      isStill ? onion.after : 0,
      onion.opacity,
      Math.round(this.density),
      this.grid,
      this.#march,
    );
    // A slow GPU then gets fewer, longer pieces of a stroke, and never falls behind the pen.
    await engine.device.queue.onSubmittedWorkDone();
  }
}
