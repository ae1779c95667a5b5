/* Every tool: its name, its key, and the options that it has, at their first values. */
import {
  Brush as BrushIcon,
  Circle,
  CircleDashed,
  Droplets,
  Eraser,
  Hand,
  type IconNode,
  Lasso,
  Move,
  PaintBucket,
  Pencil,
  Pentagon,
  Pipette,
  Slash,
  Square,
  SquareDashed,
  WandSparkles,
} from "lucide";

import type { Brush, Combine, Figure } from "./edits.ts";

export interface Options {
  brush: Brush;
  size: number;
  /** These two in per cent. */
  softness: number;
  strength: number;
  filled: boolean;
  erases: boolean;
  pressureSizes: boolean;
  pressureFades: boolean;
  combine: Combine;
  tolerance: number;
  gap: number;
  grow: number;
  global: boolean;
  diagonals: boolean;
  allLayers: boolean;
}

export type Manner =
  "freehand" | "shape" | "polygon" | "fill" | "pick" | "marquee" | "wand" | "move" | "pan";

export interface Tool {
  readonly name: string;
  readonly key: string;
  readonly icon: IconNode;
  readonly manner: Manner;
  readonly hint: string;
  readonly figure?: Figure;
  /** Those that the user can change. */
  readonly options: Partial<Options>;
  readonly fixed?: Partial<Options>;
}

export const NO_OPTIONS: Options = {
  brush: "round",
  size: 1,
  softness: 0,
  strength: 100,
  filled: false,
  erases: false,
  pressureSizes: false,
  pressureFades: false,
  combine: "replace",
  tolerance: 0,
  gap: 0,
  grow: 0,
  global: false,
  diagonals: false,
  allLayers: false,
};

const LINE = { brush: "round", size: 4, softness: 0, strength: 100, erases: false } as const;
const SHAPE = { ...LINE, filled: false };
const PRESS = { tolerance: 32, gap: 0, grow: 0, global: false, diagonals: false, allLayers: false };
const FREEHAND_HINT = "Shift-click draws a straight line. Alt-click picks a colour.";
const SELECT_HINT = "Shift adds, Alt subtracts, and both intersect.";

export const BRUSH: Tool = {
  name: "Brush",
  key: "B",
  icon: BrushIcon,
  manner: "freehand",
  hint: FREEHAND_HINT,
  options: { size: 12, softness: 0, strength: 100, pressureSizes: true, pressureFades: false },
};

export const MOVE: Tool = {
  name: "Move",
  key: "V",
  icon: Move,
  manner: "move",
  hint: "Drag the selected pixels, or the whole layer. The arrow keys move by 1, or with Shift by 10.",
  options: {},
};

/** In the groups of the tool bar. */
export const TOOL_GROUPS: readonly (readonly Tool[])[] = [
  [
    BRUSH,
    {
      name: "Pencil",
      key: "P",
      icon: Pencil,
      manner: "freehand",
      hint: FREEHAND_HINT,
      options: { size: 1, strength: 100, pressureSizes: false, pressureFades: false },
      fixed: { brush: "pencil" },
    },
    {
      name: "Watercolour",
      key: "C",
      icon: Droplets,
      manner: "freehand",
      hint: "Each stroke is a wash, which mixes with those under it on the same layer.",
      options: { size: 60, softness: 10, strength: 60, pressureSizes: true, pressureFades: true },
      fixed: { brush: "watercolor" },
    },
    {
      name: "Eraser",
      key: "E",
      icon: Eraser,
      manner: "freehand",
      hint: "Shift-click erases along a straight line.",
      options: {
        brush: "round",
        size: 32,
        softness: 0,
        strength: 100,
        pressureSizes: true,
        pressureFades: false,
      },
      fixed: { erases: true },
    },
    {
      name: "Fill",
      key: "G",
      icon: PaintBucket,
      manner: "fill",
      hint: "The tint under the pointer shows what a click would fill.",
      options: PRESS,
    },
    {
      name: "Eyedropper",
      key: "I",
      icon: Pipette,
      manner: "pick",
      hint: "Click or drag to take a colour from the drawing.",
      options: { allLayers: true },
    },
  ],
  [
    {
      name: "Line",
      key: "N",
      icon: Slash,
      manner: "shape",
      figure: "path",
      hint: "Drag from end to end. Shift keeps to steps of 45°.",
      options: LINE,
    },
    {
      name: "Rectangle",
      key: "R",
      icon: Square,
      manner: "shape",
      figure: "rectangle",
      hint: "Drag from corner to corner. Shift makes a square.",
      options: SHAPE,
    },
    {
      name: "Ellipse",
      key: "O",
      icon: Circle,
      manner: "shape",
      figure: "ellipse",
      hint: "Drag from corner to corner. Shift makes a circle.",
      options: SHAPE,
    },
    {
      name: "Polygon",
      key: "Y",
      icon: Pentagon,
      manner: "polygon",
      figure: "polygon",
      hint: "Click each corner. Click the first or the last again to finish, or press Enter.",
      options: SHAPE,
    },
  ],
  [
    {
      name: "Select a rectangle",
      key: "M",
      icon: SquareDashed,
      manner: "marquee",
      figure: "rectangle",
      hint: SELECT_HINT,
      options: { combine: "replace" },
    },
    {
      name: "Select an ellipse",
      key: "J",
      icon: CircleDashed,
      manner: "marquee",
      figure: "ellipse",
      hint: SELECT_HINT,
      options: { combine: "replace" },
    },
    {
      name: "Lasso",
      key: "L",
      icon: Lasso,
      manner: "marquee",
      figure: "polygon",
      hint: SELECT_HINT,
      options: { combine: "replace" },
    },
    {
      name: "Select by colour",
      key: "W",
      icon: WandSparkles,
      manner: "wand",
      hint: SELECT_HINT,
      options: { combine: "replace", ...PRESS },
    },
  ],
  [
    MOVE,
    {
      name: "Pan",
      key: "H",
      icon: Hand,
      manner: "pan",
      hint: "With any tool, drag with Space held, the middle button or two fingers.",
      options: {},
    },
  ],
];

export const TOOLS = TOOL_GROUPS.flat();
