/* The exports of this folder's C. */
import type { Engine, FileParts } from "../shared/engine.ts";

/** The values of orr_lens_sight. */
export const Sight = { picture: 0, spectrum: 1, result: 2 } as const;
export type Sight = (typeof Sight)[keyof typeof Sight];

/** What became of a source's frame. An expression gives either numbers or a picture's levels. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly numbers?: readonly string[];
  readonly levels?: { readonly black: number; readonly white: number };
}

/** The place in a pane's corner, and the pane's pixels to one of the frame. */
export interface View {
  readonly left: number;
  readonly top: number;
  readonly scale: number;
}

export interface Calls {
  start(): void;
  capture(source: number, width: number, height: number): void;
  takeMandelbrot(
    side: number,
    x: number,
    y: number,
    zoom: number,
    iterations: number,
  ): { deepest: number };
  takePng(file: Uint8Array, mostBytes: number): void;
  develop(expression: string): Frame;

  filter(lowPass: number, highPass: number, notches: Uint8Array, keepPainted: boolean): void;
  paint(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    radius: number,
    erase: boolean,
  ): void;
  clearMask(): void;

  fit(sight: Sight, width: number, height: number): void;
  pan(sight: Sight, dx: number, dy: number): void;
  zoom(sight: Sight, factor: number, x: number, y: number): void;
  draw(sight: Sight, screen: number, width: number, height: number): View;

  saveSpectrum(): { file: FileParts };
  saveResult(deep: boolean): { file: FileParts };
}

export type SpectrumEngine = Engine<Calls>;
