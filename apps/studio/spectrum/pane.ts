/* A titled screen for one sight. */
import { Maximize2 } from "lucide";

import { button } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { Screen } from "../shared/screen.ts";
import { Sight, type View } from "./calls.ts";

export class Pane {
  readonly sight: Sight;
  readonly screen: Screen;
  readonly root: HTMLElement;
  readonly caption = element("span", { class: "caption" });
  readonly tools = element("div", { class: "tools" });
  /** Holds the canvas, and whatever lies over it. */
  readonly window: HTMLElement;
  /** As it was last drawn. */
  view: View = { left: 0, top: 0, scale: 1 };
  needsFit = true;

  constructor(name: keyof typeof Sight, title: string, onResize: () => void) {
    this.sight = Sight[name];
    this.screen = new Screen(title, () => {
      this.needsFit = true;
      onResize();
    });
    this.window = element("div", { class: "window" }, this.screen.canvas);
    const enlarge = button({ label: `Enlarge the ${name}`, icon: Maximize2, look: "icon" }, () => {
      enlarge.ariaPressed = String(this.root.classList.toggle("alone"));
    });
    enlarge.ariaPressed = "false";
    this.root = element(
      "section",
      { class: "pane", id: name },
      element("header", {}, element("h2", {}, title), this.caption, this.tools, enlarge),
      this.window,
    );
  }

  get isShown(): boolean {
    return this.screen.canvas.clientWidth > 0;
  }

  /** The place in the frame that a pixel of the screen shows. */
  placeAt(x: number, y: number): [number, number] {
    const { left, top, scale } = this.view;
    return [left + x / scale, top + y / scale];
  }
}
