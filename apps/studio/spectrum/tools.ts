/* What the pointer and the keys do on the spectrum: move filters, place notches, paint the mask. */
import { Brush, CircleDot, Eraser, MousePointer2 } from "lucide";

import { segments } from "../shared/controls.ts";
import { belongsToControl, setText } from "../shared/dom.ts";
import type { Stroke } from "../shared/gestures.ts";
import { complain } from "../shared/notice.ts";
import { clamp, type Notch, RADII, type Spot, tenths } from "./filters.ts";
import { Overlay } from "./overlay.ts";
import { Ruler } from "./ruler.ts";
import type { Viewer } from "./viewer.ts";

type Tool = "move" | "notch" | "paint" | "erase";
type Drag = (to: Spot) => void;

const KEYS: Readonly<Record<string, Tool>> = { v: "move", n: "notch", b: "paint", e: "erase" };
/** In points: how near a press must be to a handle. */
const GRASP = matchMedia("(pointer: coarse)").matches ? 16 : 9;

export class Tools {
  brushRadius = 12;
  #tool: Tool = "move";
  readonly #viewer: Viewer;
  readonly #ruler: Ruler;
  readonly #overlay: Overlay;
  readonly #picker = segments<Tool>(
    {
      label: "Tool",
      value: "move",
      options: [
        ["move", "Move", MousePointer2],
        ["notch", "Notch", CircleDot],
        ["paint", "Paint", Brush],
        ["erase", "Erase", Eraser],
      ],
    },
    (tool) => {
      this.pick(tool);
    },
  );

  constructor(viewer: Viewer) {
    const pane = viewer.spectrum;
    const { canvas } = pane.screen;
    this.#viewer = viewer;
    this.#ruler = new Ruler(viewer);
    this.#overlay = new Overlay(viewer, this.#ruler);
    pane.window.append(this.#overlay.root);
    pane.tools.append(this.#picker.root);
    viewer.steer(pane, (x, y) => this.#press(this.#ruler.spotAt(x, y)));
    viewer.onDraw(() => {
      this.#overlay.draw();
    });
    canvas.addEventListener("pointermove", (event) => {
      this.#hover(this.#ruler.spotAt(...pane.screen.locate(event)));
    });
    canvas.addEventListener("pointerleave", () => {
      this.#hover(undefined);
    });
    addEventListener("keydown", (event) => {
      if (!belongsToControl(event) && this.#obey(event)) event.preventDefault();
    });
  }

  pick(tool: Tool): void {
    this.#picker.set((this.#tool = tool));
    this.#hover(undefined);
  }

  #obey({ key, target, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
    const { filters, spectrum } = this.#viewer;
    const { canvas, width, height } = spectrum.screen;
    const tool = KEYS[key];
    if ((ctrlKey || metaKey) && !shiftKey && key === "z") filters.undo();
    else if (ctrlKey || metaKey || altKey) return false;
    else if (tool) this.pick(tool);
    else if (key === "Delete" || key === "Backspace") filters.removeNotch();
    else if (key === "Enter" && target === canvas)
      this.#press(this.#ruler.spotAt(width / 2, height / 2));
    else return false;
    return true;
  }

  #hover(spot: Spot | undefined): void {
    const { caption, screen } = this.#viewer.spectrum;
    const isBrush = this.#tool === "paint" || this.#tool === "erase";
    this.#overlay.brush = spot && isBrush ? { at: spot, radius: this.brushRadius } : undefined;
    this.#overlay.draw();
    const overHandle = spot && !isBrush && this.#handleAt(spot);
    screen.canvas.style.cursor = overHandle ? "move" : this.#tool === "move" ? "" : "crosshair";
    const wavelength = spot ? this.#ruler.wavelengthAt(spot) : Infinity;
    setText(caption, wavelength < 1e4 ? `waves of ${wavelength.toFixed(1)} px` : "");
  }

  #press(spot: Spot): Stroke | undefined {
    const { filters } = this.#viewer;
    if (this.#tool === "paint" || this.#tool === "erase")
      return this.#follow(
        filters.beginStroke(spot, this.brushRadius, this.#tool === "erase"),
        () => {
          filters.undo();
        },
      );
    const drag = this.#handleAt(spot);
    drag?.(spot);
    if (drag || this.#tool === "move") return drag && this.#follow(drag);
    try {
      return this.#follow(this.#carry(filters.addNotch(spot), spot, 1), () => {
        filters.removeNotch();
      });
    } catch (problem) {
      complain(problem);
      return undefined;
    }
  }

  /** `revoke` takes back what the first finger of a pinch began. */
  #follow(drag: Drag, revoke?: () => void): Stroke {
    return {
      move: (x, y) => {
        drag(this.#ruler.spotAt(x, y));
      },
      end(cancelled) {
        if (cancelled) revoke?.();
      },
    };
  }

  /** `side` is -1 for a notch that is held by its twin. */
  #carry(notch: Notch, from: Spot, side: number): Drag {
    const { filters } = this.#viewer;
    const [across, down] = notch.at;
    return (to) => {
      notch.at = [
        tenths(across + side * (to[0] - from[0])),
        tenths(down + side * (to[1] - from[1])),
      ];
      filters.change(() => (filters.chosen = notch));
    };
  }

  /** What dragging from this spot would do, for the nearest handle within grasp. */
  #handleAt(spot: Spot): Drag | undefined {
    const { filters } = this.#viewer;
    const { chosen } = filters;
    const distanceTo = ([across, down]: Spot, side = 1) =>
      Math.hypot(spot[0] - side * across, spot[1] - side * down);
    const handles: [distance: number, Drag][] = [];
    for (const notch of filters.notches)
      for (const side of [1, -1])
        handles.push([distanceTo(notch.at, side) - notch.radius, this.#carry(notch, spot, side)]);
    if (chosen) {
      const { radius } = chosen;
      const resize: Drag = (to) => {
        filters.change(() => (chosen.radius = tenths(clamp(radius + to[0] - spot[0], RADII))));
      };
      handles.push([distanceTo(this.#overlay.sizingSpot(chosen)), resize]);
    }
    for (const edge of this.#tool === "move" ? filters.edges : []) {
      const ratio = filters.wavelengths[edge] / this.#ruler.wavelengthAt(spot);
      const stretch: Drag = (to) => {
        filters.setWavelength(edge, ratio * this.#ruler.wavelengthAt(to));
      };
      handles.push([distanceTo([spot[0] / ratio, spot[1] / ratio]), stretch]);
    }
    const near = handles.filter(([distance]) => distance * this.#ruler.pointsABin <= GRASP);
    return near.sort((a, b) => a[0] - b[0])[0]?.[1];
  }
}
