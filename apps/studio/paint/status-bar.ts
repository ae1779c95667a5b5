/* Under the drawing: a hint, the pointer's place, the drawing's size, and the zoom. */
import { Grid3x3, Maximize, ZoomIn, ZoomOut } from "lucide";

import { element, setText } from "../shared/dom.ts";
import type { Command } from "./commands.ts";
import type { Point } from "./edits.ts";
import { isOnCanvas, pixelAt } from "./handling.ts";
import type { Workbench } from "./workbench.ts";

export interface StatusBar {
  readonly root: HTMLElement;
  /** Says whether the work is saved. */
  readonly keeping: HTMLElement;
  readonly showPlace: (at: Point | undefined) => void;
}

export function statusBar({ drawing, view, kit, commands }: Workbench): StatusBar {
  const part = (name: string) => element("span", { class: name });
  const [hint, place, size, keeping] = [part("hint"), part("place"), part("size"), part("keeping")];
  const stepping = (closer: boolean) => () => {
    view.step(closer);
  };
  const zooms: Command[] = [
    { label: "Zoom out", icon: ZoomOut, keys: ["-", "Ctrl+-"], run: stepping(false) },
    {
      label: "Actual pixels",
      keys: ["1"],
      run() {
        view.zoomTo(() => 1);
      },
    },
    { label: "Zoom in", icon: ZoomIn, keys: ["+", "=", "Ctrl+=", "Ctrl++"], run: stepping(true) },
    {
      label: "Fit the drawing",
      icon: Maximize,
      keys: ["0", "Ctrl+0"],
      run() {
        view.fit();
      },
    },
    {
      label: "Pixel grid, when close",
      icon: Grid3x3,
      keys: ["#"],
      run() {
        view.grid = !view.grid;
        grid?.setAttribute("aria-pressed", String(view.grid));
        view.redraw();
      },
    },
  ];
  commands.add("View", zooms);
  commands.describe("View", [["Space", "Hold, and drag to pan"]]);
  const buttons = zooms.map((command) => commands.button(command, "icon"));
  const [, percent, , , grid] = buttons;
  percent?.classList.add("percent");
  grid?.setAttribute("aria-pressed", "false");

  view.onMove(() => {
    const share = 100 * view.placement.scale;
    if (percent) setText(percent, `${share.toFixed(share < 10 ? 1 : 0)}%`);
  });
  kit.onChange(() => {
    setText(hint, (hint.title = kit.tool.hint));
  });
  drawing.onReplace(() => {
    setText(size, `${drawing.state.width} × ${drawing.state.height}`);
  });
  return {
    root: element("div", { class: "bar status" }, hint, place, size, keeping, ...buttons),
    keeping,
    showPlace(at) {
      setText(place, at && isOnCanvas(drawing, at) ? pixelAt(at).join(", ") : "");
    },
  };
}
