/* The options of the tool in hand. */
import { SquareDashed, SquaresIntersect, SquaresSubtract, SquaresUnite } from "lucide";

import { type Control, section, segments, slider, toggle } from "../shared/controls.ts";
import { element, setText } from "../shared/dom.ts";
import type { Kit } from "./kit.ts";
import { NO_OPTIONS, type Options } from "./tools.ts";
import type { Workbench } from "./workbench.ts";

const LARGEST_BRUSH = 4096;
const FARTHEST_REACH = 250;
const SIZE_STEP = 1.2;

type NamesOf<Value> = {
  [Name in keyof Options]: Options[Name] extends Value ? Name : never;
}[keyof Options];

/** Shows the control only while the tool has that option, and keeps it up to date. */
function bound<Name extends keyof Options>(
  kit: Kit,
  name: Name,
  make: (value: Options[Name], onChange: (value: Options[Name]) => void) => Control<Options[Name]>,
): HTMLElement {
  let shown = NO_OPTIONS[name];
  const control = make(shown, (value) => {
    kit.set(name, (shown = value));
  });
  kit.onChange(() => {
    const isIdle = name === "softness" && kit.options.brush === "pencil";
    control.root.hidden = isIdle || !(name in kit.tool.options);
    if (shown !== kit.options[name]) control.set((shown = kit.options[name]));
  });
  return control.root;
}

function optionControls(kit: Kit): HTMLElement[] {
  const amount = (name: NamesOf<number>, label: string, low: number, high: number, hint?: string) =>
    bound(kit, name, (value, onChange) =>
      slider({ label, hint, low, high, step: 1, value, logarithmic: name === "size" }, onChange),
    );
  const flag = (name: NamesOf<boolean>, label: string) =>
    bound(kit, name, (value, onChange) => toggle({ label, value }, onChange));
  return [
    bound(kit, "brush", (value, onChange) => {
      const options = [
        ["round", "Smooth"],
        ["pencil", "Pixels"],
        ["watercolor", "Wash"],
      ] as const;
      return segments({ label: "Kind of line", options, value }, onChange);
    }),
    bound(kit, "combine", (value, onChange) => {
      const options = [
        ["replace", "Replace the selection", SquareDashed],
        ["add", "Add to the selection", SquaresUnite],
        ["subtract", "Subtract from the selection", SquaresSubtract],
        ["intersect", "Intersect with the selection", SquaresIntersect],
      ] as const;
      return segments({ label: "What a new selection does", options, value }, onChange);
    }),
    amount("size", "Size", 1, LARGEST_BRUSH, "Across, in pixels"),
    amount("softness", "Softness", 0, 100, "The share of the radius over which it fades"),
    amount("strength", "Strength", 1, 100),
    amount("tolerance", "Tolerance", 0, 255, "How far each channel may differ"),
    amount("gap", "Close gaps", 0, FARTHEST_REACH, "Openings up to this wide hold it back"),
    amount("grow", "Overlap", 0, FARTHEST_REACH, "Pixels beyond, to reach under a soft line"),
    flag("filled", "Filled"),
    flag("erases", "Erases"),
    flag("pressureSizes", "Pen pressure sets size"),
    flag("pressureFades", "Pen pressure sets strength"),
    flag("global", "Like colours everywhere"),
    flag("diagonals", "Join at corners"),
    flag("allLayers", "Look at all layers"),
  ];
}

export function toolPanel({ kit, commands }: Workbench): HTMLElement {
  const resize = (size: number) => {
    kit.set("size", Math.min(LARGEST_BRUSH, Math.max(1, size)));
  };
  commands.add("Painting", [
    {
      label: "Smaller brush",
      keys: ["["],
      run() {
        resize(Math.floor(kit.options.size / SIZE_STEP));
      },
    },
    {
      label: "Larger brush",
      keys: ["]"],
      run() {
        resize(Math.ceil(kit.options.size * SIZE_STEP));
      },
    },
  ]);
  const fingers = toggle(
    { label: "Paint with a finger", value: kit.fingersPaint },
    (paints) => (kit.fingersPaint = paints),
  ).root;
  fingers.hidden = navigator.maxTouchPoints === 0;
  const name = element("span");
  const root = section("", ...optionControls(kit), fingers);
  root.querySelector("summary")?.append(name);
  kit.onChange(() => {
    setText(name, kit.tool.name);
  });
  return root;
}
