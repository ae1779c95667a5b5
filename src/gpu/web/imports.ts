/* The functions that imports.h declares: from pointers and handles to objects, and back. */
import type { Heap, Pointer } from "../../base/web/heap.ts";
import { Status } from "../../base/web/status.ts";
import type { Waits } from "../../base/web/waits.ts";
import { Buffer, type Range } from "./buffer.ts";
import { Recorder } from "./commands.ts";
import type { Gpu, Limit } from "./device.ts";
import { type Handle, Handles } from "./handles.ts";
import {
  compilePipeline,
  createGroup,
  createPipeline,
  finishPipeline,
  type Group,
  type Pipeline,
  type PipelineDesc,
  type Slot,
} from "./pipeline.ts";
import type { Outlets } from "./outlets.ts";

const SLOT_BYTES = 8;
const RANGE_BYTES = 24;

export interface Extras {
  /** For a module linked with WAITS. */
  readonly waits?: Waits;
  /** For one that uses page.h. */
  readonly outlets?: Outlets;
}

/** The import module `gpu`, for one instance. */
export function gpuImports(
  heap: Heap,
  gpu: Gpu,
  { waits, outlets }: Extras = {},
): WebAssembly.ModuleImports {
  const { adapterInfo: info, features, limits } = gpu.device;
  const recorders = new Handles<Recorder>();
  const buffers = new Handles<Buffer>();
  const pipelines = new Handles<Pipeline>();
  const groups = new Handles<Group>();

  const errorsOf = (recorder: Handle) => recorders.get(recorder).errors;
  const answer = (error: Pointer, work: () => void) => heap.answer(error, Status.gpu, work);
  const create = <Item>(table: Handles<Item>, result: Pointer, error: Pointer, make: () => Item) =>
    answer(error, () => {
      heap.setWords(result, table.add(make()));
    });

  const givenOutlets = () => {
    if (!outlets) throw new Error("the page gave this module no outlets");
    return outlets;
  };

  const wideAt = (at: Pointer) => heap.word(at) + 2 ** 32 * heap.word(at, 1);
  const slotAt = (at: Pointer): Slot => ({ binding: heap.word(at), access: heap.word(at, 1) });
  const pipelineDescAt = (at: Pointer): PipelineDesc => ({
    source: heap.string(heap.word(at)),
    entry: heap.string(heap.word(at, 1)),
    usesSubgroups: heap.bytes(at + 8, 1)[0] !== 0,
    slots: Array.from({ length: heap.word(at, 3) }, (_, i) => slotAt(at + 16 + i * SLOT_BYTES)),
  });
  const rangeAt = (at: Pointer): Range => ({
    buffer: buffers.get(heap.word(at)).handle,
    offset: wideAt(at + 8),
    size: wideAt(at + 16),
  });

  return {
    adapterName(name: Pointer, capacity: number) {
      const family = `${info.vendor} ${info.architecture}`.trim();
      heap.setString(name, capacity, info.device || family || "the browser's GPU");
    },
    adapterDriver(driver: Pointer, capacity: number) {
      heap.setString(driver, capacity, info.description);
    },
    adapterIsCpu: () => info.isFallbackAdapter,
    limit: (name: Pointer) => limits[heap.string(name) as Limit],
    hasFeature: (name: Pointer) => features.has(heap.string(name)),

    open: (result: Pointer, error: Pointer) =>
      create(recorders, result, error, () => {
        if (gpu.loss) throw gpu.loss;
        return new Recorder(gpu);
      }),
    close(recorder: Handle) {
      recorders.remove(recorder).dropCommands();
    },

    createBuffer: (recorder: Handle, use: number, size: number, result: Pointer, error: Pointer) =>
      create(buffers, result, error, () => new Buffer(errorsOf(recorder), use, size)),
    releaseBuffer(recorder: Handle, buffer: Handle) {
      recorders.get(recorder).release(buffers.remove(buffer).handle);
    },
    write: (buffer: Handle, offset: number, data: Pointer, size: number, error: Pointer) =>
      answer(error, () => {
        buffers.get(buffer).write(offset, heap.bytes(data, size));
      }),

    createPipeline: waits
      ? waits.blocking(async (recorder: Handle, desc: Pointer, result: Pointer, error: Pointer) => {
          try {
            const pipeline = await compilePipeline(errorsOf(recorder), pipelineDescAt(desc));
            heap.setWords(result, pipelines.add(pipeline));
            return Status.ok;
          } catch (thrown) {
            return heap.fail(error, Status.gpu, thrown);
          }
        })
      : (recorder: Handle, desc: Pointer, result: Pointer, error: Pointer) =>
          create(pipelines, result, error, () =>
            createPipeline(errorsOf(recorder), pipelineDescAt(desc)),
          ),
    waitForPipeline:
      waits?.blocking((handle: Handle, error: Pointer) => {
        const pipeline = pipelines.get(handle);
        if (!(pipeline.handle instanceof Promise)) return Status.ok;
        return finishPipeline(pipeline).then(
          () => Status.ok,
          (thrown: unknown) => heap.fail(error, Status.gpu, thrown),
        );
      }) ?? (() => Status.ok),
    releasePipeline(pipeline: Handle) {
      pipelines.remove(pipeline);
    },
    createGroup: (
      recorder: Handle,
      pipeline: Handle,
      ranges: Pointer,
      result: Pointer,
      error: Pointer,
    ) =>
      create(groups, result, error, () =>
        createGroup(errorsOf(recorder), pipelines.get(pipeline), (i) =>
          rangeAt(ranges + i * RANGE_BYTES),
        ),
      ),
    releaseGroup(group: Handle) {
      groups.remove(group);
    },

    dispatch(
      recorder: Handle,
      pipeline: Handle,
      group: Handle,
      offset: number,
      x: number,
      y: number,
      z: number,
    ) {
      recorders.get(recorder).dispatch(pipelines.get(pipeline), groups.get(group), offset, x, y, z);
    },
    dispatchIndirect(
      recorder: Handle,
      pipeline: Handle,
      group: Handle,
      offset: number,
      counts: Pointer,
    ) {
      recorders
        .get(recorder)
        .dispatchIndirect(pipelines.get(pipeline), groups.get(group), offset, rangeAt(counts));
    },
    copy(recorder: Handle, target: Handle, offset: number, source: Pointer) {
      recorders.get(recorder).copy(buffers.get(target).handle, offset, rangeAt(source));
    },
    clear(recorder: Handle, target: Pointer) {
      recorders.get(recorder).clear(rangeAt(target));
    },
    submit: (recorder: Handle, error: Pointer) =>
      answer(error, () => {
        recorders.get(recorder).submit();
      }),

    map: (buffer: Handle, error: Pointer) =>
      answer(error, () => {
        buffers.get(buffer).map();
      }),
    pollMap: (buffer: Handle, mapped: Pointer, error: Pointer) =>
      answer(error, () => {
        heap.bytes(mapped, 1)[0] = buffers.get(buffer).poll() ? 1 : 0;
      }),
    waitForMap:
      waits?.blocking((buffer: Handle) => buffers.get(buffer).answered.then(() => 0)) ?? (() => 0),
    copyMapped(buffer: Handle, offset: number, data: Pointer, size: number) {
      const content = buffers.get(buffer).poll();
      if (!content) throw new Error("the buffer is not mapped");
      heap.bytes(data, size).set(new Uint8Array(content, offset, size));
    },

    show: (
      recorder: Handle,
      screen: Handle,
      pixels: Pointer,
      width: number,
      height: number,
      error: Pointer,
    ) =>
      answer(error, () => {
        givenOutlets().show(recorders.get(recorder), screen, rangeAt(pixels), width, height);
      }),
    capture: (
      recorder: Handle,
      source: Handle,
      pixels: Pointer,
      width: number,
      height: number,
      error: Pointer,
    ) =>
      answer(error, () => {
        givenOutlets().capture(recorders.get(recorder), source, rangeAt(pixels), width, height);
      }),
  };
}
