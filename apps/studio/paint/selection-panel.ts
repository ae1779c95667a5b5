/* What can be done to the selection, and to the pixels in it. */
import { ClipboardPaste, Copy, PaintBucket, Scissors, Trash2 } from "lucide";

import { row, section, slider } from "../shared/controls.ts";
import { note } from "../shared/notice.ts";
import type { Clipboard } from "./clipboard.ts";
import type { Command } from "./commands.ts";
import type { Point } from "./edits.ts";
import { send } from "./handling.ts";
import { whyUnpaintable } from "./layer-tree.ts";
import { MOVE } from "./tools.ts";
import type { Workbench } from "./workbench.ts";

const LARGEST_RADIUS = 250;
const LONG_NUDGE = 10;
const NUDGES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** With any other tool, the arrows are left to pan. */
function nudgeByArrows({ drawing, view, kit }: Workbench): void {
  const nudge = (event: KeyboardEvent) => {
    const way = NUDGES[event.key];
    if (!way || kit.tool !== MOVE || drawing.busy || whyUnpaintable(drawing.state)) return;
    event.preventDefault();
    const length = event.shiftKey ? LONG_NUDGE : 1;
    send(drawing, { op: "move", by: [way[0] * length, way[1] * length] });
  };
  view.screen.canvas.addEventListener("keydown", nudge, { capture: true });
}

function pixelCommands({ drawing, kit }: Workbench, clipboard: Clipboard): Command[] {
  const ifPaintable = (work: () => Promise<void>) => async () => {
    const refusal = whyUnpaintable(drawing.state);
    if (refusal === undefined) await work();
    else note(refusal);
  };
  const fill = () =>
    drawing.apply({ op: "fill", at: [0, 0], color: kit.colour, tolerance: 255, global: true });
  return [
    {
      label: "Cut",
      icon: Scissors,
      keys: ["Ctrl+X"],
      run: ifPaintable(() => clipboard.take("cut")),
    },
    { label: "Copy", icon: Copy, keys: ["Ctrl+C"], run: ifPaintable(() => clipboard.take("copy")) },
    // Its key is left to the browser, which then hands over the clipboard without asking.
    { label: "Paste", icon: ClipboardPaste, run: () => clipboard.paste() },
    {
      label: "Fill with the colour",
      icon: PaintBucket,
      keys: ["Shift+F", "Alt+Backspace"],
      run: ifPaintable(fill),
    },
    {
      label: "Clear",
      icon: Trash2,
      keys: ["Delete", "Backspace"],
      run: ifPaintable(() => drawing.apply({ op: "clear" })),
    },
  ];
}

export function selectionPanel(bench: Workbench, clipboard: Clipboard): HTMLDetailsElement {
  const { drawing, commands } = bench;
  const enabled = () => drawing.state.hasSelection;

  const whole: Command[] = [
    { label: "Select all", keys: ["Ctrl+A"], edit: () => ({ op: "select_all" }) },
    { label: "Deselect", keys: ["Ctrl+D", "Escape"], edit: () => ({ op: "deselect" }), enabled },
    { label: "Invert", keys: ["Ctrl+I"], edit: () => ({ op: "invert_selection" }), enabled },
  ];
  let radius = 4;
  const edges = (
    [
      ["Grow", "grow_selection"],
      ["Shrink", "shrink_selection"],
      ["Feather", "feather_selection"],
    ] as const
  ).map(([label, op]): Command => ({ label, enabled, run: () => drawing.apply({ op, radius }) }));
  const pixels = pixelCommands(bench, clipboard);
  commands.add("Selection", [...whole, ...pixels]);
  commands.describe("Selection", [["Ctrl V", "Paste as a new layer"]]);
  nudgeByArrows(bench);

  const pixelRow = row(...pixels.map((command) => commands.button(command, "icon")));
  pixelRow.classList.add("spread");
  return section(
    "Selection",
    pixelRow,
    row(...whole.map((command) => commands.button(command))),
    row(...edges.map((command) => commands.button(command))),
    slider(
      { label: "Radius", low: 1, high: LARGEST_RADIUS, step: 1, value: radius, logarithmic: true },
      (value) => (radius = Math.round(value)),
    ).root,
  );
}
