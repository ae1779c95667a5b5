/* A row for each layer, the topmost first. */
import { Eye, EyeOff, Folder, Pin } from "lucide";

import { button } from "../shared/controls.ts";
import { element, icon } from "../shared/dom.ts";
import type { Drawing, Layer } from "./drawing.ts";
import { BLENDS, type Place } from "./edits.ts";
import { send } from "./handling.ts";
import { asListed } from "./layer-tree.ts";
import { reorderable } from "./reorder.ts";
import type { Thumbnails } from "./thumbnails.ts";

function detailsOf({ blend, opacity }: Layer): string {
  return [blend > 0 && BLENDS[blend]?.[1], opacity < 1 && `${Math.round(100 * opacity)}%`]
    .filter(Boolean)
    .join(" · ");
}

function rowFor(drawing: Drawing, layer: Layer, picture: Element, rename: () => void): HTMLElement {
  const { id, name, hidden, isGroup } = layer;
  const eye = button(
    { label: `${hidden ? "Show" : "Hide"} ${name}`, icon: hidden ? EyeOff : Eye, look: "icon" },
    () => drawing.apply({ op: "set_layer", layer: id, hidden: !hidden }),
  );
  const choose = element(
    "button",
    { type: "button", class: "choose", "aria-label": name },
    picture,
    element("span", {}, element("b", {}, name), element("small", {}, detailsOf(layer))),
    layer.still && element("i", { title: "The same in every frame" }, icon(Pin)),
  );
  choose.addEventListener("click", () => {
    send(drawing, { op: "choose_layer", layer: id });
  });
  choose.addEventListener("dblclick", rename);
  [eye.dataset.focus, choose.dataset.focus] = [`eye ${id}`, `choose ${id}`];

  const item = element("li", { "data-id": id, class: hidden && "unseen" }, choose, eye);
  item.style.setProperty("--depth", String(layer.depth));
  reorderable(item, {
    where: (_, down) => (isGroup && down > 0.3 ? "inside" : down < 0.5 ? "above" : "below"),
    drop(source, where) {
      const place = { [where]: id } as Place;
      send(drawing, { op: "move_layer", layer: Number(source.dataset.id), ...place });
    },
  });
  return item;
}

export function layerList(drawing: Drawing, thumbnails: Thumbnails, rename: () => void): Element {
  const root = element("ul", { class: "layers", "aria-label": "Layers" });
  let pictures = new Map<number, Element>();
  let [listed, chosen] = ["", 0];

  const rebuild = (layers: readonly Layer[]) => {
    const focused = root.querySelector<HTMLElement>(":focus")?.dataset.focus;
    const kept = pictures;
    pictures = new Map();
    const rows = asListed(layers).map((layer) => {
      const picture = layer.isGroup
        ? icon(Folder)
        : (kept.get(layer.id) ?? thumbnails.make({ layer: layer.id }));
      pictures.set(layer.id, picture);
      return rowFor(drawing, layer, picture, rename);
    });
    root.replaceChildren(...rows);
    if (focused) root.querySelector<HTMLElement>(`[data-focus="${focused}"]`)?.focus();
  };
  drawing.onReplace(() => {
    pictures.clear();
    listed = "";
  });
  drawing.onChange(() => {
    const { layers } = drawing.state;
    const now = JSON.stringify(layers);
    if (now === listed && chosen === drawing.currentLayer.id) return;
    if (now !== listed) rebuild(layers);
    [listed, chosen] = [now, drawing.currentLayer.id];
    root.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = root.querySelector<HTMLElement>(`[data-id="${chosen}"]`);
    if (!current) return;
    current.firstElementChild?.setAttribute("aria-current", "true");
    // Only the list scrolls, and not the panel around it.
    const lowest = current.offsetTop + current.offsetHeight - root.clientHeight;
    root.scrollTop = Math.min(current.offsetTop, Math.max(lowest, root.scrollTop));
  });
  return root;
}
