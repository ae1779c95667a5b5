/* The lines of a paint script, as docs/paint.md gives them. The page changes a drawing by no other
 * means, so all that is done in it can be kept, and repeated by `orrery paint`. */

export type Point = readonly [x: number, y: number];
export type Sample = Point | readonly [x: number, y: number, pressure: number];
export type Brush = "round" | "pencil" | "watercolor";
export type Figure = "path" | "polygon" | "rectangle" | "ellipse";
export type Combine = "replace" | "add" | "subtract" | "intersect";
export type Place = { above: number } | { below: number } | { inside: number };

/** In the order of orr_blend. */
export const BLENDS = [
  ["normal", "Normal"],
  ["multiply", "Multiply"],
  ["screen", "Screen"],
  ["overlay", "Overlay"],
  ["darken", "Darken"],
  ["lighten", "Lighten"],
  ["color-dodge", "Colour dodge"],
  ["color-burn", "Colour burn"],
  ["hard-light", "Hard light"],
  ["soft-light", "Soft light"],
  ["difference", "Difference"],
  ["color", "Colour"],
  ["luminosity", "Luminosity"],
  ["hue", "Hue"],
  ["saturation", "Saturation"],
  ["plus", "Add"],
  ["dst-in", "Mask what is below"],
  ["dst-out", "Erase what is below"],
  ["src-atop", "Clip to what is below"],
  ["dst-atop", "Mask, and lie behind"],
] as const;

export interface LayerProperties {
  name?: string;
  offset?: Point;
  opacity?: number;
  hidden?: boolean;
  isolated?: boolean;
  blend?: (typeof BLENDS)[number][0];
}

export interface StrokeEdit {
  op: "stroke";
  points: readonly Sample[];
  color?: string;
  size?: number;
  softness?: number;
  brush?: Brush;
  figure?: Figure;
  erase?: boolean;
  filled?: boolean;
  pressure_size?: boolean;
  pressure_fade?: boolean;
  continue?: boolean;
}

export interface Press {
  at: Point;
  tolerance?: number;
  gap?: number;
  grow?: number;
  global?: boolean;
  diagonals?: boolean;
  all_layers?: boolean;
}

export type Edit =
  | StrokeEdit
  | ({ op: "fill"; color: string } & Press)
  | ({ op: "select_color"; combine: Combine } & Press)
  | { op: "select"; points: readonly Point[]; figure: Figure; combine: Combine }
  | { op: "paste" | "move"; by: Point }
  | { op: "clear" | "cut" | "copy" | "select_all" | "deselect" | "invert_selection" }
  | { op: "grow_selection" | "shrink_selection" | "feather_selection"; radius: number }
  | ({ op: "add_layer"; group?: boolean; still?: boolean; png?: string } & LayerProperties)
  | ({ op: "set_layer"; layer: number } & LayerProperties)
  | ({ op: "move_layer"; layer: number } & Place)
  | { op: "duplicate_layer" | "remove_layer" | "choose_layer"; layer: number }
  | { op: "add_frame" | "duplicate_frame" | "remove_frame" | "undo" | "redo" }
  | { op: "set_duration"; ms: number }
  | { op: "move_frame" | "choose_frame"; frame: number };

/** Does the engine count it as a step to undo? */
export function isStep(edit: Edit): boolean {
  if (edit.op === "stroke") return !edit.continue;
  return !["copy", "choose_layer", "choose_frame", "undo", "redo"].includes(edit.op);
}
