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
  readonly handle: GPUComputePipeline;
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

export function createPipeline(errors: ErrorWatch, desc: PipelineDesc): Pipeline {
  const { slots } = desc;
  const module: GPUShaderModule = errors.watch(
    (device) => createShader(device, desc.source, desc.usesSubgroups),
    (error) => explainShader(module, error),
  );
  return errors.watch((device) => {
    const layout = device.createBindGroupLayout({ entries: slots.map(layoutEntry) });
    const handle = device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module, entryPoint: desc.entry },
    });
    return { handle, layout, slots, hasParams: slots.some((s) => s.access === Access.params) };
  });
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
