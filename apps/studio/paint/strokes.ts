/* The tools that make strokes: freehand, by a drag from corner to corner, and corner by corner. */
import { PEN_ERASER_BUTTON } from "../shared/gestures.ts";
import { complain } from "../shared/notice.ts";
import type { Point, Sample, StrokeEdit } from "./edits.ts";
import { type Drag, type Handling, pixelAt, send, squared, straightened } from "./handling.ts";
import { alphaOf, type Kit, withAlpha } from "./kit.ts";
import type { Workbench } from "./workbench.ts";

/** A finger's stroke is held back so long, in case a second finger makes a pinch of it. */
const PINCH_MILLISECONDS = 120;
/** In pixels of CSS. */
const CORNER_REACH = 9;

function strokeOf(kit: Kit, points: readonly Sample[]): StrokeEdit {
  const { brush, size, softness, strength, erases, filled } = kit.options;
  return {
    op: "stroke",
    points,
    color: withAlpha(kit.colour, ((erases ? 255 : alphaOf(kit.colour)) * strength) / 100),
    size,
    softness: softness / 100,
    brush,
    figure: kit.tool.figure ?? "path",
    erase: erases,
    filled,
  };
}

/** Where a line of this size has sharp edges: a pixel's middle if it is odd, or else its corner. */
function snapped(kit: Kit, at: Point): Point {
  if (Math.round(kit.options.size) % 2 === 0) return [Math.round(at[0]), Math.round(at[1])];
  const [x, y] = pixelAt(at);
  return [x + 0.5, y + 0.5];
}

function outlineBrush({ kit, overlay }: Workbench, at: Point | undefined): void {
  if (!at) {
    overlay.show();
    return;
  }
  const { brush, size } = kit.options;
  const isPencil = brush === "pencil";
  const [x, y] = isPencil ? snapped(kit, at) : at;
  const radius = (isPencil ? Math.round(size) : size) / 2;
  overlay.show(isPencil && size < 3 ? "rectangle" : "ellipse", [
    [x - radius, y - radius],
    [x + radius, y + radius],
  ]);
}

export function freehand(bench: Workbench): Handling {
  const { drawing, view, kit } = bench;
  let lastEnd: Point | undefined;

  function press(start: Point, first: PointerEvent): Drag {
    // A mouse claims half pressure, and a finger whatever its maker chose.
    const isPen = first.pointerType === "pen";
    const sampleOf = (at: Point, { pressure }: PointerEvent): Sample =>
      isPen ? [...at, Math.round(pressure * 1000) / 1000] : at;
    const opening = {
      ...strokeOf(kit, []),
      pressure_size: isPen && kit.options.pressureSizes,
      pressure_fade: isPen && kit.options.pressureFades,
      ...(first.button === PEN_ERASER_BUTTON && { erase: true }),
    };
    const gathered = (first.shiftKey && lastEnd ? [lastEnd, start] : [start]).map((at) =>
      sampleOf(at, first),
    );
    let [hasBegun, hasFailed] = [false, false];

    const flush = () => {
      if (gathered.length === 0 || hasFailed) return;
      const points = gathered.splice(0);
      drawing
        .apply(hasBegun ? { op: "stroke", points, continue: true } : { ...opening, points })
        .catch((problem: unknown) => {
          if (!hasFailed) complain(problem);
          hasFailed = true;
        });
      hasBegun = true;
    };
    const follow = (at: Point, event: PointerEvent) => {
      lastEnd = at;
      if (event.pointerType !== "touch" || event.timeStamp - first.timeStamp > PINCH_MILLISECONDS) {
        view.beforeFrame = flush;
        view.redraw();
      }
    };
    follow(start, first);
    return {
      move(at, event) {
        gathered.push(sampleOf(at, event));
        outlineBrush(bench, at);
        follow(at, event);
      },
      end(cancelled) {
        view.beforeFrame = undefined;
        if (cancelled) {
          if (hasBegun && !hasFailed) drawing.undo().catch(complain);
          return;
        }
        flush();
        if (!opening.erase) kit.noteColourUsed();
      },
    };
  }

  return {
    paints: true,
    press,
    hover(at) {
      outlineBrush(bench, at);
    },
  };
}

function lay({ drawing, kit }: Workbench, points: readonly Point[]): void {
  send(drawing, strokeOf(kit, points));
  if (!kit.options.erases) kit.noteColourUsed();
}

export function shape(bench: Workbench): Handling {
  const { view, kit, overlay } = bench;
  const constrained = kit.tool.figure === "path" ? straightened : squared;
  return {
    paints: true,
    press(at) {
      const start = snapped(kit, at);
      let end = start;
      overlay.show();
      return {
        move(to, event) {
          end = event.shiftKey ? constrained(start, snapped(kit, to)) : snapped(kit, to);
          view.preview(strokeOf(kit, [start, end]));
        },
        end(cancelled) {
          view.preview();
          if (!cancelled && String(end) !== String(start)) lay(bench, [start, end]);
        },
      };
    },
    hover(at) {
      outlineBrush(bench, at);
    },
  };
}

export function polygon(bench: Workbench): Handling {
  const { view, kit, overlay } = bench;
  let corners: Point[] = [];

  const show = (next?: Point) => {
    const points = next ? [...corners, next] : corners;
    view.preview(points.length > 0 ? strokeOf(kit, points) : undefined);
    overlay.show("path", points, true);
  };
  const isNear = (a: Point, b: Point | undefined) =>
    b !== undefined &&
    Math.hypot(a[0] - b[0], a[1] - b[1]) * view.placement.scale <= CORNER_REACH * view.density;
  const finish = (cancelled: boolean) => {
    const points = corners;
    if (points.length === 0) return false;
    corners = [];
    show();
    if (!cancelled && points.length > 1) lay(bench, points);
    return true;
  };

  return {
    paints: true,
    finish,
    press(at) {
      let next = snapped(kit, at);
      show(next);
      return {
        move(to) {
          show((next = snapped(kit, to)));
        },
        end(cancelled) {
          if (cancelled) show();
          else if (isNear(next, corners[0]) || isNear(next, corners.at(-1))) finish(false);
          else corners.push(next);
        },
      };
    },
    hover(at) {
      if (corners.length > 0) show(at && snapped(kit, at));
      else outlineBrush(bench, at);
    },
  };
}
