/* Thin lines over the drawing: the brush's outline, and a figure that is being marked out. */
import type { Figure, Point } from "./edits.ts";
import type { View } from "./view.ts";

const SVG = "http://www.w3.org/2000/svg";

function pathOf(figure: Figure, points: readonly Point[]): string {
  const [[ax, ay] = [0, 0], [bx, by] = [ax, ay]] = points;
  if (figure === "rectangle") return `M${ax} ${ay}H${bx}V${by}H${ax}Z`;
  if (figure === "ellipse") {
    const arc = `A${Math.abs(bx - ax) / 2} ${Math.abs(by - ay) / 2} 0 0 0`;
    const middle = (ay + by) / 2;
    return `M${ax} ${middle}${arc} ${bx} ${middle}${arc} ${ax} ${middle}Z`;
  }
  return `M${points.join("L")}${figure === "polygon" ? "Z" : ""}`;
}

export class Overlay {
  readonly root = document.createElementNS(SVG, "svg");
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
    this.root.setAttribute("class", "overlay");
    this.root.setAttribute("aria-hidden", "true");
    // Dark under light, to show on any paint.
    this.root.append(document.createElementNS(SVG, "path"), document.createElementNS(SVG, "path"));
  }

  /** The points are places on the drawing. With none, nothing shows. */
  show(figure: Figure = "path", points: readonly Point[] = [], dashed = false): void {
    const { placement, density } = this.#view;
    const { left, top, scale } = placement;
    const seen = points.map(([x, y]): Point => [
      (left + x * scale) / density,
      (top + y * scale) / density,
    ]);
    this.root.classList.toggle("dashed", dashed);
    for (const path of this.root.children)
      path.setAttribute("d", points.length > 0 ? pathOf(figure, seen) : "");
  }
}
