/* The layers: their list, what can be done to them, and the current one's properties. */
import { ArrowDown, ArrowUp, Copy, FolderPlus, ImagePlus, Pin, Plus, Trash2 } from "lucide";

import { choice, entry, row, section, slider, toggle } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { chooseFile } from "../shared/files.ts";
import type { Clipboard } from "./clipboard.ts";
import type { Command } from "./commands.ts";
import { BLENDS, type Edit, type LayerProperties } from "./edits.ts";
import { send } from "./handling.ts";
import { layerList } from "./layer-list.ts";
import { asListed, endOf, placeAbove, placeBelow } from "./layer-tree.ts";
import type { Thumbnails } from "./thumbnails.ts";
import type { Workbench } from "./workbench.ts";

const FARTHEST_OFFSET = 2 ** 20;
const LONGEST_NAME_BYTES = 255;

function clipped(name: string): string {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(LONGEST_NAME_BYTES));
  return name.slice(0, read).toWellFormed();
}

function stackCommands({ drawing }: Workbench, clipboard: Clipboard): Command[] {
  const id = () => drawing.currentLayer.id;
  const adding = (kind: { group?: boolean; still?: boolean }) => (): Edit => {
    const inside = drawing.currentLayer.isGroup && !kind.group && { inside: id() };
    return { op: "add_layer", ...kind, ...inside };
  };
  const moving = (placeFrom: typeof placeAbove) => {
    const place = () => placeFrom(drawing.state.layers, drawing.state.layer);
    return {
      enabled: () => place() !== undefined,
      edit(): Edit | undefined {
        const to = place();
        return to && { op: "move_layer", layer: id(), ...to };
      },
    };
  };
  return [
    { label: "Add a layer", icon: Plus, keys: ["Shift+N"], edit: adding({}) },
    { label: "Add a layer that all frames share", icon: Pin, edit: adding({ still: true }) },
    { label: "Add a group", icon: FolderPlus, keys: ["Shift+G"], edit: adding({ group: true }) },
    {
      label: "Add a picture as a layer",
      icon: ImagePlus,
      async run() {
        const file = await chooseFile("image/*");
        if (file) await clipboard.place(file, file.name);
      },
    },
    {
      label: "Duplicate the layer",
      icon: Copy,
      keys: ["Shift+D"],
      edit: () => ({ op: "duplicate_layer", layer: id() }),
    },
    { label: "Raise the layer", icon: ArrowUp, keys: ["Shift+PageUp"], ...moving(placeAbove) },
    { label: "Lower the layer", icon: ArrowDown, keys: ["Shift+PageDown"], ...moving(placeBelow) },
    {
      label: "Delete the layer",
      icon: Trash2,
      keys: ["Shift+Delete"],
      enabled() {
        const { layers, layer } = drawing.state;
        return endOf(layers, layer) - layer < layers.length;
      },
      edit: () => ({ op: "remove_layer", layer: id() }),
    },
  ];
}

function properties({ drawing, view }: Workbench): { controls: HTMLElement[]; rename: () => void } {
  const setting = (given: LayerProperties): Edit => ({
    op: "set_layer",
    layer: drawing.currentLayer.id,
    ...given,
  });
  const set = (given: LayerProperties) => drawing.act(() => [setting(given)]);

  const name = entry({ label: "Name", value: "" }, (text) => set({ name: clipped(text) }));
  const blend = choice({ label: "Blend", options: BLENDS, value: "normal" }, (mode) =>
    set({ blend: mode }),
  );
  const opacity = slider(
    { label: "Opacity", low: 0, high: 100, step: 1, value: 100, lazy: true },
    (percent) => set({ opacity: percent / 100 }),
  );
  // A whole drag is then one step to undo.
  const range = opacity.root.querySelector<HTMLInputElement>("[type=range]");
  for (const type of ["input", "change", "pointerup", "blur"])
    range?.addEventListener(type, () => {
      view.preview(type === "input" ? setting({ opacity: range.valueAsNumber / 100 }) : undefined);
    });
  const isolated = toggle(
    { label: "Isolate", hint: "Its layers blend only with one another", value: true },
    (on) => set({ isolated: on }),
  );
  const box = (label: string) => element("input", { type: "number", "aria-label": label });
  const [x, y] = [box("Offset across"), box("Offset down")];
  const offset = element("div", { class: "field offset" }, element("span", {}, "Offset"), x, y);
  const whole = ({ valueAsNumber }: HTMLInputElement) =>
    Math.max(-FARTHEST_OFFSET, Math.min(FARTHEST_OFFSET, Math.round(valueAsNumber) || 0));
  offset.addEventListener("change", () => {
    send(drawing, setting({ offset: [whole(x), whole(y)] }));
  });

  // Each is set only when it changes, so as not to overwrite what is being typed into another.
  let shown: Partial<typeof drawing.currentLayer> = {};
  drawing.onChange((edit) => {
    const layer = drawing.currentLayer;
    if (!edit || layer.id !== shown.id) shown = {};
    if (layer.name !== shown.name) name.set(layer.name);
    if (layer.opacity !== shown.opacity) opacity.set(Math.round(100 * layer.opacity));
    if (layer.x !== shown.x) x.valueAsNumber = layer.x;
    if (layer.y !== shown.y) y.valueAsNumber = layer.y;
    blend.set(BLENDS[layer.blend]?.[0] ?? "normal");
    isolated.set(layer.isolated);
    isolated.root.hidden = !layer.isGroup;
    offset.hidden = layer.isGroup;
    shown = layer;
  });
  const nameBox = name.root.querySelector("input");
  return {
    controls: [name.root, blend.root, opacity.root, offset, isolated.root],
    rename() {
      nameBox?.focus();
      nameBox?.select();
    },
  };
}

export function layerPanel(
  bench: Workbench,
  clipboard: Clipboard,
  thumbnails: Thumbnails,
): HTMLElement {
  const { drawing, commands } = bench;
  const { controls, rename } = properties(bench);
  const stack = stackCommands(bench, clipboard);
  const choosing = (step: number) => (): Edit | undefined => {
    const listed = asListed(drawing.state.layers);
    const next = listed[listed.indexOf(drawing.currentLayer) + step];
    return next && { op: "choose_layer", layer: next.id };
  };
  commands.add("Layers", [
    ...stack,
    { label: "Choose the layer above", keys: ["PageUp"], edit: choosing(-1) },
    { label: "Choose the layer below", keys: ["PageDown"], edit: choosing(1) },
    { label: "Rename the layer", keys: ["F2"], run: rename },
  ]);
  const buttons = row(...stack.map((command) => commands.button(command, "icon")));
  buttons.classList.add("spread");
  return section("Layers", buttons, layerList(drawing, thumbnails, rename), ...controls);
}
