/* Buffers, and moving their bytes to and from the host. */
import { Failure, messageOf, Status } from "../../base/web/status.ts";
import type { ErrorWatch } from "./errors.ts";

/** The values of orr_gpu_use. */
const Use = { storage: 0, uniform: 1, readback: 2 } as const;

export interface Range {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly size: number;
}

function usageFor(use: number): GPUBufferUsageFlags {
  const { COPY_DST, COPY_SRC, INDEX, INDIRECT, MAP_READ, STORAGE, UNIFORM, VERTEX } =
    GPUBufferUsage;
  if (use === Use.storage) return COPY_DST | COPY_SRC | STORAGE | VERTEX | INDEX | INDIRECT;
  return COPY_DST | (use === Use.uniform ? UNIFORM : MAP_READ);
}

export class Buffer {
  readonly handle: GPUBuffer;
  readonly #errors: ErrorWatch;
  #answer: ArrayBuffer | Failure | undefined;
  #answered: Promise<void> = Promise.resolve();

  constructor(errors: ErrorWatch, use: number, size: number) {
    this.#errors = errors;
    this.handle = errors.watch((device) => device.createBuffer({ size, usage: usageFor(use) }));
  }

  write(offset: number, data: Uint8Array<ArrayBuffer>): void {
    this.#errors.watch(({ queue }) => {
      queue.writeBuffer(this.handle, offset, data);
    });
  }

  map(): void {
    const content = this.#errors
      .watch(() => this.handle.mapAsync(GPUMapMode.READ))
      .then(() => this.handle.getMappedRange())
      .catch(
        (cause: unknown) =>
          new Failure(Status.gpu, `the GPU did not answer a read: ${messageOf(cause)}`),
      );
    // The mapping succeeds even if the work that should have filled the buffer was skipped.
    this.#answered = this.#errors.verdict.then(async (failure) => {
      this.#answer = failure ?? (await content);
    });
  }

  /** Settles when a poll would no longer come back empty. */
  get answered(): Promise<void> {
    return this.#answered;
  }

  /** The content, once it is mapped and known to be sound. */
  poll(): ArrayBuffer | undefined {
    const answer = this.#answer;
    // A destroyed device takes its mappings with it.
    if (answer instanceof ArrayBuffer && this.handle.mapState === "mapped") return answer;
    if (answer === undefined) return undefined;
    this.#errors.check();
    throw answer instanceof Failure ? answer : new Failure(Status.gpu, "the GPU device was lost");
  }
}
