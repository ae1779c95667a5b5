/* Compute pipelines and their bind groups. */
import type { Range } from "./buffer.ts";
import type { ErrorWatch } from "./errors.ts";
import { createShader, explainShader } from "./shader.ts";

/** The values of orr_gpu_access. */
const Access = { params: 0, read: 1, write: 2 } as const;

export interface Slot {
  readonly binding: number;
  readonly access: number;
}

export interface PipelineDesc {
  readonly source: string;
  readonly entry: string;
  readonly usesSubgroups: boolean;
  readonly slots: readonly Slot[];
}

export interface Pipeline {
  /** A promise while the driver is still at work on it. */
  handle: GPUComputePipeline | Promise<GPUComputePipeline>;
  readonly layout: GPUBindGroupLayout;
  readonly slots: readonly Slot[];
  readonly hasParams: boolean;
}

export interface Group {
  readonly handle: GPUBindGroup;
  readonly buffers: readonly GPUBuffer[];
}

function layoutEntry({ binding, access }: Slot): GPUBindGroupLayoutEntry {
  const buffer: GPUBufferBindingLayout =
    access === Access.params
      ? { type: "uniform", hasDynamicOffset: true }
      : { type: access === Access.write ? "storage" : "read-only-storage" };
  return { binding, visibility: GPUShaderStage.COMPUTE, buffer };
}

function describe(device: GPUDevice, module: GPUShaderModule, { entry, slots }: PipelineDesc) {
  const layout = device.createBindGroupLayout({ entries: slots.map(layoutEntry) });
  const descriptor: GPUComputePipelineDescriptor = {
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module, entryPoint: entry },
  };
  return { descriptor, layout, slots, hasParams: slots.some((s) => s.access === Access.params) };
}

/** A fault in the shader comes late, and ends the context. */
export function createPipeline(errors: ErrorWatch, desc: PipelineDesc): Pipeline {
  const module: GPUShaderModule = errors.watch(
    (device) => createShader(device, desc.source, desc.usesSubgroups),
    (error) => explainShader(module, error),
  );
  return errors.watch((device) => {
    const { descriptor, ...rest } = describe(device, module, desc);
    return { handle: device.createComputePipeline(descriptor), ...rest };
  });
}

/**
 * For a module that can wait: a fault in the shader rejects this, and harms nothing else. The driver
 * is not waited for until the pipeline is first used, so it can work on several at once.
 */
export async function compilePipeline(errors: ErrorWatch, desc: PipelineDesc): Promise<Pipeline> {
  const { module, refusal } = errors.watch((device) => {
    device.pushErrorScope("validation");
    const shader = createShader(device, desc.source, desc.usesSubgroups);
    return { module: shader, refusal: device.popErrorScope() };
  });
  const error = await refusal;
  if (error) throw await explainShader(module, error);
  const { compiled, ...rest } = errors.watch((device) => {
    const { descriptor, ...layout } = describe(device, module, desc);
    return { compiled: device.createComputePipelineAsync(descriptor), ...layout };
  });
  compiled.catch(() => undefined);
  return { handle: compiled, ...rest };
}

export async function finishPipeline(pipeline: Pipeline): Promise<void> {
  pipeline.handle = await pipeline.handle;
}

export function createGroup(
  errors: ErrorWatch,
  { layout, slots }: Pipeline,
  rangeOfSlot: (index: number) => Range,
): Group {
  const entries = slots.map(({ binding }, index) => ({ binding, resource: rangeOfSlot(index) }));
  return {
    handle: errors.watch((device) => device.createBindGroup({ layout, entries })),
    buffers: entries.map(({ resource }) => resource.buffer),
  };
}
