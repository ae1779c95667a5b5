/* The outlines and handles that are drawn over the spectrum. They take no input: tools.ts does. */
import type { Edge, Notch, Spot } from "./filters.ts";
import type { Ruler } from "./ruler.ts";
import type { Viewer } from "./viewer.ts";

type Shape = readonly [tag: string, attributes: Record<string, string | number>];

const KNOB_RADIUS = 6;
/** Apart, so that the two of a narrow band do not hide each other. */
const KNOB_DIRECTIONS: Record<Edge, number> = { finest: Math.SQRT1_2, coarsest: -Math.SQRT1_2 };

function svg([tag, attributes]: Shape): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

export class Overlay {
  readonly root = svg(["svg", { class: "overlay", "aria-hidden": "true" }]);
  /** Where the brush would paint. */
  brush: Notch | undefined;
  readonly #viewer: Viewer;
  readonly #ruler: Ruler;
  #drawn = "";

  constructor(viewer: Viewer, ruler: Ruler) {
    this.#viewer = viewer;
    this.#ruler = ruler;
  }

  draw(): void {
    const { edges, notches } = this.#viewer.filters;
    const shapes = [
      ...edges.flatMap((edge) => this.#edge(edge)),
      ...notches.flatMap((notch) => this.#notch(notch)),
      ...(this.brush ? this.#pair(this.brush, "brush") : []),
    ];
    const description = JSON.stringify(shapes);
    if (description !== this.#drawn) this.root.replaceChildren(...shapes.map(svg));
    this.#drawn = description;
  }

  #ellipse(at: Spot, [across, down]: Spot, style: string): Shape {
    const [cx, cy] = this.#ruler.pointOf(at);
    const scale = this.#ruler.pointsABin;
    return ["ellipse", { cx, cy, rx: across * scale, ry: down * scale, class: style }];
  }

  #edge(edge: Edge): Shape[] {
    const reach = this.#ruler.reachOf(this.#viewer.filters.wavelengths[edge]);
    const direction = KNOB_DIRECTIONS[edge];
    const [cx, cy] = this.#ruler.pointOf([reach[0] * direction, -reach[1] * direction]);
    return [
      this.#ellipse([0, 0], reach, "edge"),
      ["circle", { cx, cy, r: KNOB_RADIUS, class: `knob ${edge}` }],
    ];
  }

  #pair({ at, radius }: Notch, style: string): Shape[] {
    return [
      this.#ellipse(at, [radius, radius], style),
      this.#ellipse([-at[0], -at[1]], [radius, radius], `${style} twin`),
    ];
  }

  #notch(notch: Notch): Shape[] {
    if (notch !== this.#viewer.filters.chosen) return this.#pair(notch, "notch");
    const [cx, cy] = this.#ruler.pointOf(this.sizingSpot(notch));
    return [
      ...this.#pair(notch, "notch chosen"),
      ["circle", { cx, cy, r: KNOB_RADIUS - 1.5, class: "knob radius" }],
    ];
  }

  /** The handle for a notch's radius stands off its rim, which leaves a small one free to grab. */
  sizingSpot({ at, radius }: Notch): Spot {
    return [at[0] + radius + (2 * KNOB_RADIUS) / this.#ruler.pointsABin, at[1]];
  }
}
