/* Mouse, pen, touch and keys on a screen, as panning, zooming and the strokes of a tool. All
 * distances are in the screen's pixels. */
import type { Screen } from "./screen.ts";

export interface Stroke {
  move(x: number, y: number, event: PointerEvent): void;
  /** A stroke is cancelled when a second finger turns it into a pinch. */
  end(cancelled: boolean): void;
}

export interface Gestures {
  /** `alternate` is with Shift, the middle or right button, or two fingers. */
  drag(dx: number, dy: number, alternate: boolean): void;
  zoom(factor: number, x: number, y: number): void;
  fit(): void;
  /** Offered each press of the main button or a first finger. Without a stroke, it is a drag. */
  press?(x: number, y: number, event: PointerEvent): Stroke | undefined;
}

type Point = readonly [number, number];

export const PEN_ERASER_BUTTON = 5;
const KEY_ZOOM = 1.25;
const KEY_SHARE = 0.08;
const PIXELS_A_WHEEL_LINE = 32;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function middleOf([a, b]: readonly Point[]): { x: number; y: number; span: number } {
  const [ax, ay] = a ?? [0, 0];
  const [bx, by] = b ?? [ax, ay];
  return { x: (ax + bx) / 2, y: (ay + by) / 2, span: Math.hypot(ax - bx, ay - by) };
}

function followPointers(screen: Screen, gestures: Gestures): void {
  const { canvas } = screen;
  const down = new Map<number, Point>();
  let stroke: Stroke | undefined;
  let penIsDown = false;
  const endStroke = (cancelled: boolean) => {
    stroke?.end(cancelled);
    stroke = undefined;
  };

  canvas.addEventListener("pointerdown", (event) => {
    // The hand that holds a pen rests on the glass.
    if (penIsDown) return;
    penIsDown = event.pointerType === "pen";
    if (penIsDown) down.clear();
    canvas.setPointerCapture(event.pointerId);
    const at = screen.locate(event);
    down.set(event.pointerId, at);
    endStroke(true);
    const isTip = event.button === 0 || event.button === PEN_ERASER_BUTTON;
    if (down.size === 1 && isTip) stroke = gestures.press?.(...at, event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) return;
    const before = middleOf([...down.values()]);
    down.set(event.pointerId, screen.locate(event));
    if (stroke) {
      const samples = "getCoalescedEvents" in event ? event.getCoalescedEvents() : [];
      for (const sample of samples.length > 0 ? samples : [event])
        stroke.move(...screen.locate(sample), sample);
      return;
    }
    const after = middleOf([...down.values()]);
    gestures.drag(
      after.x - before.x,
      after.y - before.y,
      down.size > 1 || event.shiftKey || event.buttons > 1,
    );
    if (before.span > 0 && after.span > 0)
      gestures.zoom(after.span / before.span, after.x, after.y);
  });
  const release = (event: PointerEvent) => {
    if (!down.delete(event.pointerId)) return;
    penIsDown = false;
    endStroke(event.type === "pointercancel");
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
}

function followKeys(screen: Screen, gestures: Gestures): void {
  screen.canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const { width, height } = screen;
    const arrow = ARROWS[event.key];
    const reach = KEY_SHARE * Math.min(width, height);
    if (arrow) gestures.drag(arrow[0] * reach, arrow[1] * reach, event.shiftKey);
    else if (event.key === "+" || event.key === "=") gestures.zoom(KEY_ZOOM, width / 2, height / 2);
    else if (event.key === "-") gestures.zoom(1 / KEY_ZOOM, width / 2, height / 2);
    else if (event.key === "0") gestures.fit();
    else return;
    event.preventDefault();
  });
}

/** Keys count while the canvas has the focus: the arrows, +, - and 0 to fit. */
export function followGestures(screen: Screen, gestures: Gestures): void {
  followPointers(screen, gestures);
  followKeys(screen, gestures);
  screen.canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels =
        event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_A_WHEEL_LINE);
      // A pinch on a trackpad comes as a gentle wheel with Control.
      const doublings = -pixels / (event.ctrlKey ? 100 : 400);
      gestures.zoom(2 ** Math.max(-1, Math.min(1, doublings)), ...screen.locate(event));
    },
    { passive: false },
  );
}
