/* The tools that act on a region: fill, the selections, move and the eyedropper. */
import { frames } from "../shared/screen.ts";
import type { Combine, Edit, Point, Press } from "./edits.ts";
import { type Handling, isOnCanvas, pixelAt, send, straightened } from "./handling.ts";
import { hexOf, type Kit, withAlpha } from "./kit.ts";
import type { Workbench } from "./workbench.ts";

const FILL_TINT_ALPHA = 128;
const SELECTION_TINT = "#3d9bff70";
/** Each move of the pointer searches them all. */
const MOST_PREVIEWED_PIXELS = 8192 ** 2;
/** A drag of fewer pixels of CSS than this is a click. */
const LEAST_DRAG = 3;

function pressOf(kit: Kit, at: Point): Press {
  const { tolerance, gap, grow, global, diagonals, allLayers } = kit.options;
  return { at: pixelAt(at), tolerance, gap, grow, global, diagonals, all_layers: allLayers };
}

function combineOf(kit: Kit, keys?: PointerEvent): Combine {
  if (keys?.shiftKey) return keys.altKey ? "intersect" : "add";
  return keys?.altKey ? "subtract" : kit.options.combine;
}

/** It acts on release, so that a finger too can see first what it would take. */
function pressing(
  { drawing, view }: Workbench,
  editAt: (at: Point, keys?: PointerEvent) => Edit,
  tint: () => string,
  onApplied?: () => void,
): Handling {
  const hover = (at?: Point) => {
    const { width, height } = drawing.state;
    const shows = at && isOnCanvas(drawing, at) && width * height <= MOST_PREVIEWED_PIXELS;
    view.preview(shows ? editAt(at) : undefined, tint());
  };
  return {
    hover,
    press(start, keys) {
      let at = start;
      hover(at);
      return {
        move(to) {
          hover((at = to));
        },
        end(cancelled) {
          hover();
          if (cancelled || !isOnCanvas(drawing, at)) return;
          send(drawing, editAt(at, keys));
          onApplied?.();
        },
      };
    },
  };
}

export function fill(bench: Workbench): Handling {
  const { kit } = bench;
  const handling = pressing(
    bench,
    (at) => ({ op: "fill", color: kit.colour, ...pressOf(kit, at) }),
    () => withAlpha(kit.colour, FILL_TINT_ALPHA),
    () => {
      kit.noteColourUsed();
    },
  );
  return { ...handling, paints: true };
}

export function wand(bench: Workbench): Handling {
  const { kit } = bench;
  return pressing(
    bench,
    (at, keys) => ({ op: "select_color", combine: combineOf(kit, keys), ...pressOf(kit, at) }),
    () => SELECTION_TINT,
  );
}

export function marquee({ drawing, view, kit, overlay }: Workbench): Handling {
  const figure = kit.tool.figure ?? "rectangle";
  const whole = ([x, y]: Point): Point => [Math.round(x), Math.round(y)];
  return {
    press(start, keys) {
      const combine = combineOf(kit, keys);
      let points = [start];
      let farthest = 0;
      return {
        move(at) {
          if (figure === "polygon") points.push(at);
          else points = [whole(start), whole(at)];
          farthest = Math.max(farthest, Math.hypot(at[0] - start[0], at[1] - start[1]));
          overlay.show(figure, points, true);
        },
        end(cancelled) {
          overlay.show();
          if (cancelled) return;
          if (farthest * view.placement.scale >= LEAST_DRAG * view.density)
            send(drawing, { op: "select", figure, points, combine });
          else if (combine === "replace" && drawing.state.hasSelection)
            send(drawing, { op: "deselect" });
        },
      };
    },
  };
}

export function move({ drawing, view }: Workbench): Handling {
  return {
    paints: true,
    press(start) {
      let by: Point = [0, 0];
      return {
        move(to, event) {
          const [x, y] = event.shiftKey ? straightened(start, to) : to;
          by = [Math.round(x - start[0]), Math.round(y - start[1])];
          view.preview({ op: "move", by });
        },
        end(cancelled) {
          view.preview();
          if (!cancelled && by.some(Boolean)) send(drawing, { op: "move", by });
        },
      };
    },
  };
}

export function pick({ drawing, kit }: Workbench): Handling {
  return {
    press(start) {
      const allLayers = kit.tool.manner !== "pick" || kit.options.allLayers;
      let at = start;
      const sample = frames(async () => {
        if (!isOnCanvas(drawing, at)) return;
        await drawing.caughtUp();
        const { colour } = await drawing.engine.call("pick", ...pixelAt(at), allLayers);
        // Bare canvas would give a colour that paints nothing.
        if (colour[3] !== 0) kit.colour = `#${hexOf(colour)}`;
      });
      return {
        move(to) {
          at = to;
          sample();
        },
        end(cancelled) {
          if (!cancelled) sample();
        },
      };
    },
  };
}
