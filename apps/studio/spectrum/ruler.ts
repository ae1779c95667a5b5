/* Between the spectrum's spots, its wavelengths, and the places on its pane. */
import { binOf, type Spot, tenths } from "./filters.ts";
import type { Viewer } from "./viewer.ts";

export class Ruler {
  readonly #viewer: Viewer;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
  }

  /** The page's points that a bin of the spectrum takes. */
  get pointsABin(): number {
    const { view, screen } = this.#viewer.spectrum;
    return (view.scale * screen.canvas.clientWidth) / screen.width;
  }

  /** From the screen's pixels. */
  spotAt(x: number, y: number): Spot {
    const place = this.#viewer.spectrum.placeAt(x, y);
    const middle = binOf([0.5, 0.5], this.#viewer.frame);
    return [tenths(place[0] - middle[0]), tenths(place[1] - middle[1])];
  }

  /** In the page's points, from the pane's corner. */
  pointOf([across, down]: Spot): [number, number] {
    const { left, top } = this.#viewer.spectrum.view;
    const [x, y] = binOf([across + 0.5, down + 0.5], this.#viewer.frame);
    return [(x - left) * this.pointsABin, (y - top) * this.pointsABin];
  }

  /** In the frame's pixels. */
  wavelengthAt([across, down]: Spot): number {
    const { width, height } = this.#viewer.frame;
    return 1 / Math.hypot(across / width, down / height);
  }

  /** A wavelength is an ellipse. This is its reach across and down. */
  reachOf(wavelength: number): Spot {
    const { width, height } = this.#viewer.frame;
    return [width / wavelength, height / wavelength];
  }
}
