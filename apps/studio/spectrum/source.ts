/* Where frames come from. */
import type { Gestures } from "../shared/gestures.ts";
import type { SpectrumEngine } from "./calls.ts";

export interface Source {
  readonly kind: "mandelbrot" | "camera" | "file";
  readonly name: string;
  /** It has 16 bits a channel, and so has its saved result. */
  readonly deep?: boolean;
  /** For the panel. */
  readonly controls?: HTMLElement;
  /** If it has these, they stand in for the picture's camera. They count in the frame's pixels. */
  readonly gestures?: Gestures;
  /** Gives the engine the current frame. */
  feed(engine: SpectrumEngine): Promise<void>;
  /** The listener is told when there is another frame. */
  watch?(listener: () => void): void;
  release?(): void;
}
