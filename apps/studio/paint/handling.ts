/* What a tool makes of a pointer, whose places here are on the drawing. */
import { attempt } from "../shared/notice.ts";
import type { Drawing } from "./drawing.ts";
import type { Edit, Point } from "./edits.ts";

export interface Drag {
  move(at: Point, event: PointerEvent): void;
  /** A drag that is cancelled leaves nothing behind. */
  end(cancelled: boolean): void;
}

export interface Handling {
  /** It changes the current layer's pixels, so needs a layer that has some, and is seen. */
  readonly paints?: boolean;
  /** Without a drag, the pointer pans. */
  press(at: Point, event: PointerEvent): Drag | undefined;
  /** No place: the pointer has left. */
  hover?(at: Point | undefined): void;
  /** Completes or drops what takes several presses. Gives whether there was any such thing. */
  finish?(cancelled: boolean): boolean;
}

export function pixelAt([x, y]: Point): Point {
  return [Math.floor(x), Math.floor(y)];
}

export function isOnCanvas({ state }: Drawing, [x, y]: Point): boolean {
  return x >= 0 && y >= 0 && x < state.width && y < state.height;
}

/** Applies edits without waiting, and tells the user if they fail. */
export function send(drawing: Drawing, ...edits: readonly Edit[]): void {
  void attempt(() => drawing.apply(...edits));
}

/** The nearest end that makes a square with the start. */
export function squared([ax, ay]: Point, [bx, by]: Point): Point {
  const side = Math.max(Math.abs(bx - ax), Math.abs(by - ay));
  return [ax + (bx < ax ? -side : side), ay + (by < ay ? -side : side)];
}

/** The nearest end that lies level, upright or diagonally from the start. */
export function straightened(start: Point, end: Point): Point {
  const [across, down] = [Math.abs(end[0] - start[0]), Math.abs(end[1] - start[1])];
  const edge = Math.tan(Math.PI / 8);
  if (down < across * edge) return [end[0], start[1]];
  return across < down * edge ? [start[0], end[1]] : squared(start, end);
}
