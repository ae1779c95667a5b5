/* A phone has room for one panel at a time, or none. These buttons choose it. */
import { Film, Layers, SlidersHorizontal, SquareDashed } from "lucide";

import { button } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { paintWith } from "./colour-panel.ts";
import type { Kit } from "./kit.ts";

const ICONS = {
  Tool: SlidersHorizontal,
  Colour: undefined,
  Layers,
  Selection: SquareDashed,
  Frames: Film,
};

export function tabs(kit: Kit, panels: Record<keyof typeof ICONS, HTMLElement>): HTMLElement {
  const all = Object.entries(panels).map(([label, panel]) => {
    const icon = ICONS[label as keyof typeof ICONS];
    const made = button({ label, ...(icon && { icon }) }, () => {
      show(made.ariaPressed === "true" ? undefined : panel);
    });
    if (!icon) {
      const dot = made.insertBefore(element("i"), made.firstChild);
      kit.onChange(() => {
        paintWith(dot, kit.colour);
      });
    }
    return { made, panel };
  });
  const show = (chosen?: HTMLElement) => {
    for (const { made, panel } of all) {
      made.ariaPressed = String(panel === chosen);
      panel.classList.toggle("chosen", panel === chosen);
    }
    chosen?.setAttribute("open", "");
  };
  show();
  const buttons = all.map(({ made }) => made);
  return element("div", { class: "tabs", role: "group", "aria-label": "Panels" }, ...buttons);
}
