/* Questions about the stack of layers, which runs from the bottom up, a group before what it holds. */
import type { Layer, State } from "./drawing.ts";
import type { Place } from "./edits.ts";

type Layers = readonly Layer[];

/** The index past a layer and all that it holds. */
export function endOf(layers: Layers, index: number): number {
  const depth = layers[index]?.depth ?? 0;
  const end = layers.findIndex((other, at) => at > index && other.depth <= depth);
  return end < 0 ? layers.length : end;
}

function groupOf(layers: Layers, index: number): number {
  const depth = layers[index]?.depth ?? 0;
  return layers.findLastIndex((other, at) => at < index && other.depth < depth);
}

/** From the top down, a group still before what it holds. */
export function asListed(layers: Layers): Layer[] {
  const listed: Layer[] = [];
  for (let first = 0, end; first < layers.length; first = end) {
    end = endOf(layers, first);
    listed.unshift(...layers.slice(first, first + 1), ...asListed(layers.slice(first + 1, end)));
  }
  return listed;
}

/** One row up the list, which may be into a group or out of one. */
export function placeAbove(layers: Layers, index: number): Place | undefined {
  const end = endOf(layers, index);
  const [next, first] = [layers[end], layers[end + 1]];
  if (!next || next.depth !== layers[index]?.depth) {
    const group = layers[groupOf(layers, index)];
    return group && { above: group.id };
  }
  if (!next.isGroup) return { above: next.id };
  return first && first.depth > next.depth ? { below: first.id } : { inside: next.id };
}

export function placeBelow(layers: Layers, index: number): Place | undefined {
  const depth = layers[index]?.depth ?? 0;
  const other = layers.findLast((layer, at) => at < index && layer.depth <= depth);
  if (!other) return undefined;
  return other.isGroup && other.depth === depth ? { inside: other.id } : { below: other.id };
}

export function whyUnpaintable({ layers, layer: current }: State): string | undefined {
  for (let index = current, layer; (layer = layers[index]); index = groupOf(layers, index)) {
    if (index === current && layer.isGroup)
      return `“${layer.name}” is a group. Choose a layer to paint on.`;
    if (layer.hidden) return `“${layer.name}” is hidden. Show it, or choose another layer.`;
  }
  return undefined;
}
