/* Builds the object that an export hands back through bridge.h. */
import type { Heap, Pointer } from "../../../src/base/web/heap.ts";

type Container = Record<string, unknown> | unknown[];

export class Reply {
  #root: Record<string, unknown> = {};
  #open: Container[] = [];

  /** Gives what was built, and starts afresh. */
  take(): Record<string, unknown> {
    const root = this.#root;
    this.#root = {};
    this.#open = [];
    return root;
  }

  imports(heap: Heap): WebAssembly.ModuleImports {
    const put = (key: Pointer, value: unknown) => {
      const parent = this.#open.at(-1) ?? this.#root;
      if (Array.isArray(parent)) parent.push(value);
      else parent[heap.string(key)] = value;
    };
    const begin = (key: Pointer, container: Container) => {
      put(key, container);
      this.#open.push(container);
    };
    return {
      number: put,
      flag(key: Pointer, value: number) {
        put(key, value !== 0);
      },
      text(key: Pointer, text: Pointer) {
        if (text !== 0) put(key, heap.string(text));
      },
      bytes(key: Pointer, data: Pointer, size: number) {
        put(key, heap.bytes(data, size).slice());
      },
      object(key: Pointer) {
        begin(key, {});
      },
      list(key: Pointer) {
        begin(key, []);
      },
      end: () => this.#open.pop(),
      append: (key: Pointer, data: Pointer, size: number) => {
        const parts = (this.#root[heap.string(key)] ??= []) as Uint8Array[];
        try {
          return parts.push(heap.bytes(data, size).slice()) > 0;
        } catch {
          return false;
        }
      },
    };
  }
}
