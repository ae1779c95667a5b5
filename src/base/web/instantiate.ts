/* Starts a module made by orrery_wasm in CMake. It has no generated JavaScript: this is all that
 * its C library asks of a host. */
import { Heap, type Pointer, type Runtime } from "./heap.ts";

export interface Instance<Exports> {
  readonly exports: Exports & Runtime;
  readonly heap: Heap;
}

function systemImports(heap: Heap): WebAssembly.Imports {
  return {
    // A Heap keeps no views, so it has nothing to refresh.
    env: { emscripten_notify_memory_growth: () => undefined },
    wasi_snapshot_preview1: {
      // Only the monotonic clock is asked for.
      clock_time_get(_clock: number, _precision: bigint, result: Pointer): number {
        const nanoseconds = performance.now() * 1e6;
        heap.setWords(result, nanoseconds % 2 ** 32, nanoseconds / 2 ** 32);
        return 0;
      },
    },
  };
}

/**
 *     const gpu = await Gpu.open(navigator.gpu);
 *     const code = await WebAssembly.compileStreaming(fetch("app.wasm"));
 *     const { exports, heap } = await instantiate<App>(code, (heap) => ({
 *       gpu: gpuImports(heap, gpu),
 *       codecs: codecImports(heap),
 *     }));
 */
export async function instantiate<Exports>(
  code: WebAssembly.Module,
  imports: (heap: Heap) => WebAssembly.Imports,
): Promise<Instance<Exports>> {
  const heap: Heap = new Heap(() => exports);
  const instance = await WebAssembly.instantiate(code, {
    ...systemImports(heap),
    ...imports(heap),
  });
  const exports = instance.exports as Exports & Runtime & { _initialize(): void };
  exports._initialize();
  return { exports, heap };
}
