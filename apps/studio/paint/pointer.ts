/* Hands what the mouse, a pen and fingers do on the stage to the tool, or to the camera. */
import { belongsToControl } from "../shared/dom.ts";
import { followGestures, type Stroke } from "../shared/gestures.ts";
import { note } from "../shared/notice.ts";
import type { Point } from "./edits.ts";
import type { Drag, Handling } from "./handling.ts";
import { whyUnpaintable } from "./layer-tree.ts";
import { fill, marquee, move, pick, wand } from "./regions.ts";
import { freehand, polygon, shape } from "./strokes.ts";
import type { Manner } from "./tools.ts";
import type { Workbench } from "./workbench.ts";

const HANDLINGS: Record<Manner, (bench: Workbench) => Handling> = {
  freehand,
  shape,
  polygon,
  fill,
  pick,
  marquee,
  wand,
  move,
  pan: () => ({ press: () => undefined }),
};

/** Is told the place under the pointer, or that it has left. */
type OnPlace = (at: Point | undefined) => void;

export class Pointer {
  readonly #bench: Workbench;
  readonly #onPlace: OnPlace;
  #handling: Handling;
  #drag: Drag | undefined;
  /** On the screen, since the drawing can move under it. */
  #over: Point | undefined;
  #holdsSpace = false;

  constructor(bench: Workbench, onPlace: OnPlace) {
    const { drawing, view, kit } = bench;
    this.#bench = bench;
    this.#onPlace = onPlace;
    let { tool } = kit;
    this.#handling = HANDLINGS[tool.manner](bench);
    kit.onChange(() => {
      if (kit.tool !== tool) {
        tool = kit.tool;
        this.#finish(true);
        this.#handling.hover?.(undefined);
        this.#handling = HANDLINGS[tool.manner](bench);
      }
      this.#showCursor();
      this.#hover();
    });
    drawing.onReplace(() => this.#finish(true));
    view.onMove(() => {
      this.#hover();
    });
    // A size or a colour that is still being typed then counts for this press already.
    const { canvas } = view.screen;
    canvas.addEventListener("pointerdown", () => {
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    });
    followGestures(view.screen, {
      drag: (dx, dy) => {
        view.pan(dx, dy);
      },
      zoom: (factor, x, y) => {
        view.zoom(factor, x, y);
      },
      fit: () => {
        view.fit();
      },
      press: (x, y, event) => this.#press(view.placeAt(x, y), event),
    });
    this.#followHovering();
    this.#followSpace();
    addEventListener(
      "keydown",
      (event) => {
        const completes = event.key === "Enter" && !belongsToControl(event) && !this.#drag;
        if ((completes || event.key === "Escape") && this.#finish(!completes))
          event.preventDefault();
      },
      { capture: true },
    );
  }

  /** Completes or drops a drag or a polygon. Gives whether there was one. */
  #finish(cancelled: boolean): boolean {
    return this.#endDrag(cancelled) || (this.#handling.finish?.(cancelled) ?? false);
  }

  #press(at: Point, event: PointerEvent): Stroke | undefined {
    const { drawing, view, kit } = this.#bench;
    if (this.#holdsSpace || (event.pointerType === "touch" && !kit.fingersPaint)) return undefined;
    const picks = event.altKey && this.#handling.paints && kit.tool.manner !== "move";
    const handling = picks ? pick(this.#bench) : this.#handling;
    const refusal = handling.paints ? whyUnpaintable(drawing.state) : undefined;
    if (refusal !== undefined) {
      note(refusal);
      return undefined;
    }
    this.#drag = handling.press(at, event);
    if (!this.#drag) return undefined;
    drawing.busy = true;
    return {
      move: (x, y, sample) => this.#drag?.move(view.placeAt(x, y), sample),
      end: (cancelled) => this.#endDrag(cancelled),
    };
  }

  #endDrag(cancelled: boolean): boolean {
    const drag = this.#drag;
    this.#drag = undefined;
    this.#bench.drawing.busy = false;
    drag?.end(cancelled);
    return drag !== undefined;
  }

  #hover(): void {
    const at = this.#over && this.#bench.view.placeAt(...this.#over);
    this.#onPlace(at);
    if (!this.#drag) this.#handling.hover?.(this.#holdsSpace ? undefined : at);
  }

  #followHovering(): void {
    const { screen } = this.#bench.view;
    screen.canvas.addEventListener("pointermove", (event) => {
      this.#over = event.pointerType === "touch" ? undefined : screen.locate(event);
      this.#hover();
    });
    screen.canvas.addEventListener("pointerleave", () => {
      this.#over = undefined;
      this.#hover();
    });
  }

  #followSpace(): void {
    const hold = (held: boolean) => {
      if (held === this.#holdsSpace) return;
      this.#holdsSpace = held;
      this.#showCursor();
      this.#hover();
    };
    addEventListener("keydown", (event) => {
      // A button that was last clicked still has the focus, but the hand is over the drawing.
      const isMeant = this.#over ? !(event.target instanceof HTMLInputElement) : false;
      if (event.key !== " " || (belongsToControl(event) && !isMeant)) return;
      event.preventDefault();
      hold(true);
    });
    addEventListener("keyup", (event) => {
      if (event.key !== " " || !this.#holdsSpace) return;
      event.preventDefault();
      hold(false);
    });
    addEventListener("blur", () => {
      hold(false);
    });
  }

  #showCursor(): void {
    const { view, kit } = this.#bench;
    view.screen.canvas.dataset.manner = this.#holdsSpace ? "pan" : kit.tool.manner;
  }
}
