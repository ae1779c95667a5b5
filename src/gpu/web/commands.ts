/* Recording and submitting. */
import type { Range } from "./buffer.ts";
import type { Gpu } from "./device.ts";
import { ErrorWatch } from "./errors.ts";
import type { Group, Pipeline } from "./pipeline.ts";

/** One context's work: an orr_gpu. Mistakes in recording are reported when the encoder finishes. */
export class Recorder {
  readonly errors: ErrorWatch;
  readonly #device: GPUDevice;
  #encoder: GPUCommandEncoder | undefined;
  /** Kept open from one dispatch to the next. */
  #pass: GPUComputePassEncoder | undefined;
  #pipelineInPass: Pipeline | undefined;
  /** The buffers that the recorded work needs, and those of them that were released meanwhile. */
  readonly #needed = new Set<GPUBuffer>();
  readonly #released: GPUBuffer[] = [];

  constructor(gpu: Gpu) {
    this.errors = new ErrorWatch(gpu);
    this.#device = gpu.device;
  }

  #betweenPasses(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = this.#pipelineInPass = undefined;
    return (this.#encoder ??= this.#device.createCommandEncoder());
  }

  #passWith(pipeline: Pipeline, group: Group, paramsOffset: number): GPUComputePassEncoder {
    if (pipeline.handle instanceof Promise) throw new Error("the pipeline is not compiled yet");
    const pass = (this.#pass ??= this.#betweenPasses().beginComputePass());
    if (this.#pipelineInPass !== pipeline) pass.setPipeline(pipeline.handle);
    this.#pipelineInPass = pipeline;
    pass.setBindGroup(0, group.handle, pipeline.hasParams ? [paramsOffset] : []);
    for (const buffer of group.buffers) this.#needed.add(buffer);
    return pass;
  }

  dispatch(
    pipeline: Pipeline,
    group: Group,
    paramsOffset: number,
    x: number,
    y: number,
    z: number,
  ): void {
    this.#passWith(pipeline, group, paramsOffset).dispatchWorkgroups(x, y, z);
  }

  dispatchIndirect(pipeline: Pipeline, group: Group, paramsOffset: number, counts: Range): void {
    const { buffer, offset } = counts;
    this.#passWith(pipeline, group, paramsOffset).dispatchWorkgroupsIndirect(buffer, offset);
    this.#needed.add(buffer);
  }

  /** Records passes of the page's own, and submits them. */
  submitPasses(record: (encoder: GPUCommandEncoder, device: GPUDevice) => void): void {
    this.errors.watch((device) => {
      record(this.#betweenPasses(), device);
    });
    this.submit();
  }

  copy(target: GPUBuffer, targetOffset: number, { buffer, offset, size }: Range): void {
    this.#betweenPasses().copyBufferToBuffer(buffer, offset, target, targetOffset, size);
    this.#needed.add(buffer).add(target);
  }

  clear({ buffer, offset, size }: Range): void {
    this.#betweenPasses().clearBuffer(buffer, offset, size);
    this.#needed.add(buffer);
  }

  /**
   * The garbage collector does not feel GPU memory, so a buffer must be destroyed. That spares
   * submitted work, but would spoil what is only recorded.
   */
  release(buffer: GPUBuffer): void {
    if (this.#needed.has(buffer)) this.#released.push(buffer);
    else buffer.destroy();
  }

  submit(): void {
    try {
      this.errors.check();
      this.errors.watch(({ queue }) => {
        queue.submit([this.#betweenPasses().finish()]);
      });
    } finally {
      this.dropCommands();
    }
  }

  dropCommands(): void {
    this.#encoder = this.#pass = this.#pipelineInPass = undefined;
    this.#needed.clear();
    for (const buffer of this.#released.splice(0)) buffer.destroy();
  }
}
