/* A canvas that fills its box, and the drawing of frames on it. */
import { element } from "./dom.ts";
import { complain } from "./notice.ts";

/** More costs a phone much, and shows little. */
const MOST_PIXELS_A_POINT = 2;
const LONGEST_SIDE = 4096;

export class Screen {
  readonly canvas: HTMLCanvasElement;
  /** In pixels: what the next frame should be drawn at. Never 0. */
  width = 1;
  height = 1;

  constructor(label: string, onResize: () => void) {
    this.canvas = element("canvas", {
      class: "screen",
      role: "img",
      "aria-label": label,
      tabindex: 0,
    });
    new ResizeObserver(() => {
      this.measure();
      onResize();
    }).observe(this.canvas);
  }

  /** Resizing does this. Call it to have the size at once after adding the canvas to the page. */
  measure(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    const ratio = Math.min(
      devicePixelRatio,
      MOST_PIXELS_A_POINT,
      LONGEST_SIDE / Math.max(width, height),
    );
    this.width = Math.max(1, Math.round(width * ratio));
    this.height = Math.max(1, Math.round(height * ratio));
  }

  /** Where a pointer is, in pixels. */
  locate({ clientX, clientY }: { clientX: number; clientY: number }): [number, number] {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [((clientX - left) * this.width) / width, ((clientY - top) * this.height) / height];
  }
}

/**
 * Gives a function that asks for a frame. Frames never overlap, and any number of requests during
 * one bring one more. To animate, ask again from `draw`.
 */
export function frames(draw: () => Promise<unknown>, onFailure = complain): () => void {
  let state: "idle" | "due" | "drawing" | "stale" = "idle";
  const request = () => {
    if (state === "drawing") state = "stale";
    if (state !== "idle") return;
    state = "due";
    requestAnimationFrame(() => {
      state = "drawing";
      void draw()
        .catch(onFailure)
        .finally(() => {
          const again = state === "stale";
          state = "idle";
          if (again) request();
        });
    });
  };
  return request;
}
