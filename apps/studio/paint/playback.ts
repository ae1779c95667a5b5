/* Plays the frames in a loop, by the clock. It is no edit: the current frame stays as it is. */
import type { Workbench } from "./workbench.ts";

function frameAt(durations: readonly number[], milliseconds: number): number {
  let left = milliseconds % durations.reduce((sum, duration) => sum + duration);
  return durations.findIndex((duration) => (left -= duration) < 0);
}

/** Gives what starts and stops it. An edit or a press on the drawing stops it too. */
export function playback({ drawing, view }: Workbench, onFrame: () => void): () => void {
  let request: number | undefined;
  const show = (frame: number | undefined) => {
    if (frame === view.playing) return;
    view.playing = frame;
    view.redraw();
    onFrame();
  };
  const stop = () => {
    if (request !== undefined) cancelAnimationFrame(request);
    request = undefined;
    show(undefined);
  };
  const play = () => {
    const { durations, frame } = drawing.state;
    const began = durations.slice(0, frame).reduce((time, ms) => time - ms, performance.now());
    const tick = () => {
      show(frameAt(durations, performance.now() - began));
      request = requestAnimationFrame(tick);
    };
    tick();
  };
  drawing.onChange(stop);
  view.screen.canvas.addEventListener("pointerdown", stop);
  return () => {
    (request === undefined ? play : stop)();
  };
}
