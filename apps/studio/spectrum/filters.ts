/* What is done to the spectrum. It is kept here, so that it outlasts a picture or a GPU. */
import type { Frame, SpectrumEngine } from "./calls.ts";

/** Waves across the frame and down it: a place in the spectrum, from its constant term. */
export type Spot = readonly [number, number];

export interface Notch {
  at: Spot;
  radius: number;
}

interface Segment {
  readonly from: Spot;
  readonly to: Spot;
  readonly radius: number;
  readonly erase: boolean;
}

export type Pass = "all" | "low" | "band" | "high";
/** The wavelengths, in pixels, that the low-pass and the high-pass keep half of. */
export type Edge = "finest" | "coarsest";

export const WAVELENGTHS = { low: 2, high: 1000 };
export const RADII = { low: 0.5, high: 100 };
const MOST_NOTCHES = 64;
const EDGES: Record<Pass, readonly Edge[]> = {
  all: [],
  low: ["finest"],
  band: ["finest", "coarsest"],
  high: ["coarsest"],
};

export function clamp(value: number, { low, high }: { low: number; high: number }): number {
  return Math.min(high, Math.max(low, value));
}

export function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}

/** Where the lens has a spot. */
export function binOf([across, down]: Spot, frame: Frame): [number, number] {
  return [Math.floor(frame.width / 2) + across, Math.floor(frame.height / 2) + down];
}

export class Filters {
  pass: Pass = "low";
  readonly wavelengths: Record<Edge, number> = { finest: 7, coarsest: 48 };
  notches: Notch[] = [];
  chosen: Notch | undefined;
  keepPainted = false;
  /** It only grows. Anything else replaces it. */
  #mask: Segment[] = [];
  readonly #earlierMasks: (readonly [Segment[], number])[] = [];
  /** What the lens has. */
  #sent: { mask: Segment[]; length: number; settings: string } | undefined;
  readonly #listeners: (() => void)[] = [];

  get edges(): readonly Edge[] {
    return EDGES[this.pass];
  }

  get isPainted(): boolean {
    return this.#mask.length > 0;
  }

  get canUndo(): boolean {
    return this.#earlierMasks.length > 0;
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  change(edit: () => unknown): void {
    edit();
    for (const listener of this.#listeners) listener();
  }

  /** An edge pushes the other ahead of it, so that a band is never inside out. */
  setWavelength(edge: Edge, pixels: number): void {
    const { wavelengths } = this;
    this.change(() => {
      const value = (wavelengths[edge] = tenths(clamp(pixels, WAVELENGTHS)));
      wavelengths.finest = Math.min(wavelengths.finest, value);
      wavelengths.coarsest = Math.max(wavelengths.coarsest, value);
    });
  }

  addNotch(at: Spot): Notch {
    if (this.notches.length === MOST_NOTCHES)
      throw new Error(`There can be ${MOST_NOTCHES} notches. Remove one, or paint a mask.`);
    const notch = { at, radius: this.chosen?.radius ?? 6 };
    this.change(() => this.notches.push((this.chosen = notch)));
    return notch;
  }

  removeNotch(): void {
    this.change(() => {
      this.notches = this.notches.filter((notch) => notch !== this.chosen);
      this.chosen = this.notches.at(-1);
    });
  }

  /** Gives the function that draws the stroke on. */
  beginStroke(start: Spot, radius: number, erase: boolean): (to: Spot) => void {
    this.#earlierMasks.push([this.#mask, this.#mask.length]);
    let from = start;
    const extend = (to: Spot) => {
      this.change(() => this.#mask.push({ from, to, radius, erase }));
      from = to;
    };
    extend(start);
    return (to) => {
      // Each segment is a pass over the whole mask, so those too short to see are left out.
      if (Math.hypot(to[0] - from[0], to[1] - from[1]) >= radius / 8) extend(to);
    };
  }

  clearMask(): void {
    if (this.isPainted) this.#earlierMasks.push([this.#mask, this.#mask.length]);
    this.change(() => (this.#mask = []));
  }

  undo(): void {
    const earlier = this.#earlierMasks.pop();
    if (earlier) this.change(() => (this.#mask = earlier[0].slice(0, earlier[1])));
  }

  /** The lens is new, or its frame has another size. */
  forgetLens(): void {
    this.#sent = undefined;
  }

  /** Tells the lens what it does not know yet. */
  async send(engine: SpectrumEngine, frame: Frame): Promise<void> {
    const before = this.#sent;
    const cutOff = (edge: Edge) => (this.edges.includes(edge) ? this.wavelengths[edge] : 0);
    const passes = [cutOff("finest"), cutOff("coarsest")] as const;
    const notches = this.notches.flatMap(({ at, radius }) => [...binOf(at, frame), radius]);
    const keepPainted = this.keepPainted && this.isPainted;
    const settings = JSON.stringify([passes, notches, keepPainted]);
    const now = { mask: this.#mask, length: this.#mask.length, settings };

    this.#sent = undefined;
    if (settings !== before?.settings)
      await engine.call(
        "filter",
        ...passes,
        new Uint8Array(Float64Array.from(notches).buffer),
        keepPainted,
      );
    const isSameMask = now.mask === before?.mask;
    if (!isSameMask) await engine.call("clearMask");
    const middleOf = ([across, down]: Spot) => binOf([across + 0.5, down + 0.5], frame);
    for (const { from, to, radius, erase } of now.mask.slice(
      isSameMask ? before.length : 0,
      now.length,
    ))
      await engine.call("paint", ...middleOf(from), ...middleOf(to), radius, erase);
    this.#sent = now;
  }
}
