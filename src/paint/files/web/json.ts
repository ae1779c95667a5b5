/* JSON values to and from the json_t of jansson.h, here. */
import type { Heap, Pointer } from "../../../base/web/heap.ts";
import { fieldsOf } from "../../../io/web/bytes.ts";

const Type = { null: 0, false: 1, true: 2, real: 3, string: 4, array: 5, object: 6 } as const;
const NODE_BYTES = 24;
const NUMBER_OFFSET = 16;

/** A json_t, whose pointers are still to be worked out. */
interface Node {
  readonly value: unknown;
  readonly key?: Uint8Array;
  text?: Uint8Array;
  children?: { readonly first: number; readonly count: number };
}

const encoder = new TextEncoder();
const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function encoded(text: string): Uint8Array {
  if (text.includes("\0")) throw new SyntaxError("\\u0000 is not allowed");
  return encoder.encode(text);
}

function typeOf(value: unknown): number {
  if (value === null) return Type.null;
  if (typeof value === "boolean") return value ? Type.true : Type.false;
  if (typeof value === "number") return Type.real;
  if (typeof value === "string") return Type.string;
  return Array.isArray(value) ? Type.array : Type.object;
}

/** Breadth first, so that what a value holds is side by side, and depth costs no stack. */
function flatten(root: unknown): Node[] {
  const nodes: Node[] = [{ value: root }];
  for (const node of nodes) {
    const first = nodes.length;
    if (typeof node.value === "string") node.text = encoded(node.value);
    else if (Array.isArray(node.value)) for (const value of node.value) nodes.push({ value });
    else if (typeof node.value === "object" && node.value)
      for (const [key, value] of Object.entries(node.value))
        nodes.push({ value, key: encoded(key) });
    if (nodes.length > first) node.children = { first, count: nodes.length - first };
  }
  return nodes;
}

/** Throws at what is not JSON in UTF-8. */
export function parseJson(heap: Heap, source: Uint8Array): Pointer {
  const nodes = flatten(JSON.parse(strictDecoder.decode(source)));
  const room = (text?: Uint8Array) => (text ? text.length + 1 : 0);
  const size = nodes.reduce((sum, { key, text }) => sum + NODE_BYTES + room(key) + room(text), 0);
  const start = heap.allocate(new Uint8Array(size));
  const block = heap.bytes(start, size);
  const fields = fieldsOf(block);

  let used = nodes.length * NODE_BYTES;
  const place = (text?: Uint8Array): Pointer => {
    if (!text) return 0;
    block.set(text, used);
    used += room(text);
    return start + used - room(text);
  };
  for (const [index, { value, key, text, children }] of nodes.entries()) {
    const at = index * NODE_BYTES;
    fields.setUint32(at, typeOf(value), true);
    fields.setUint32(at + 4, children?.count ?? text?.length ?? 0, true);
    fields.setUint32(at + 8, children ? start + children.first * NODE_BYTES : place(text), true);
    fields.setUint32(at + 12, place(key), true);
    if (typeof value === "number") fields.setFloat64(at + NUMBER_OFFSET, value, true);
  }
  return start;
}

/** Throws at a string that is not UTF-8. */
export function valueAt(heap: Heap, node: Pointer): unknown {
  const [type, size, content] = [heap.word(node), heap.word(node, 1), heap.word(node, 2)];
  const children = () => Array.from({ length: size }, (_, i) => content + i * NODE_BYTES);
  switch (type) {
    case Type.real:
      return fieldsOf(heap.bytes(node, NODE_BYTES)).getFloat64(NUMBER_OFFSET, true);
    case Type.string:
      return strictDecoder.decode(heap.bytes(content, size));
    case Type.array:
      return children().map((child) => valueAt(heap, child));
    case Type.object:
      return Object.fromEntries(
        children().map((child) => [heap.string(heap.word(child, 3)), valueAt(heap, child)]),
      );
    default:
      return type === Type.null ? null : type === Type.true;
  }
}
