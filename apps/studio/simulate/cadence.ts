/* When to draw. On a fast GPU that is every frame. On one that takes long over a picture, drawing
 * every frame would leave no time for steps. */

/** Past this many unfinished pictures the GPU is behind, and one more would only delay input. */
const MOST_IN_FLIGHT = 3;
/** A picture that comes back within a few frames was no burden. */
const PROMPT_MILLISECONDS = 100;
const LONGEST_MILLISECONDS = 1000;

export class Cadence {
  #inFlight = 0;
  /** Of the last picture: how long it took to come back, and when it did. */
  #delay = Infinity;
  #finished = -Infinity;

  /** For a picture that someone is waiting for. */
  get hasRoom(): boolean {
    return this.#inFlight < (this.#delay > PROMPT_MILLISECONDS ? 1 : MOST_IN_FLIGHT);
  }

  /** For one that only shows progress: a slow GPU first gets `rest` times as long for steps. */
  isDue(rest: number): boolean {
    const rested = performance.now() - this.#finished >= rest * this.#delay;
    return this.hasRoom && (this.#delay <= PROMPT_MILLISECONDS || rested);
  }

  /** Call it on submitting a picture. */
  async follow(queue: GPUQueue): Promise<void> {
    const submitted = performance.now();
    this.#inFlight++;
    await queue.onSubmittedWorkDone().catch(() => undefined);
    this.#inFlight--;
    if (this.#finished === -Infinity) performance.mark("first-picture");
    this.#finished = performance.now();
    // A picture that waited for a kernel to compile says little of the next.
    this.#delay = Math.min(this.#finished - submitted, LONGEST_MILLISECONDS);
  }
}
