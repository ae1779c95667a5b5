/* A browser reports errors late, and meanwhile skips the failed work without a word. So every call
 * is watched, and a read counts only once all the calls before it are known to have succeeded. */
import { Failure, Status } from "../../base/web/status.ts";
import type { Gpu } from "./device.ts";

const FILTERS = ["internal", "out-of-memory", "validation"] as const;

export type Verdict = Promise<Failure | undefined>;

export function failureOf(error: GPUError): Failure {
  const status = error instanceof GPUOutOfMemoryError ? Status.noMemory : Status.gpu;
  return new Failure(status, error.message.trim());
}

/** Keeps one context's first error. Later ones are mostly its echoes. */
export class ErrorWatch {
  readonly #gpu: Gpu;
  #verdict: Verdict = Promise.resolve(undefined);
  #first: Failure | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Makes WebGPU calls in scopes of their own, so that the page's errors stay the page's. */
  watch<Result>(
    calls: (device: GPUDevice) => Result,
    explain: (error: GPUError) => Failure | Promise<Failure> = failureOf,
  ): Result {
    const { device } = this.#gpu;
    for (const filter of FILTERS) device.pushErrorScope(filter);
    try {
      return calls(device);
    } finally {
      const caught = Promise.all(FILTERS.map(() => device.popErrorScope()));
      const verdict = caught
        .then((errors) => {
          // The outer scopes come last, and have the causes: no memory makes an object invalid.
          const error = errors.findLast((found) => found !== null);
          return error && explain(error);
        })
        .catch(() => new Failure(Status.gpu, "the GPU stopped answering"));
      this.#verdict = this.#verdict.then(async (earlier) => {
        return (this.#first = earlier ?? (await verdict));
      });
    }
  }

  /** Settles when all the calls so far have been judged. Never rejects. */
  get verdict(): Verdict {
    return this.#verdict;
  }

  /** Throws what is already known to have gone wrong. */
  check(): void {
    const failure = this.#first ?? this.#gpu.loss;
    if (failure) throw failure;
  }
}
