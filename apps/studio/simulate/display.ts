/* Hands a View to the library. */
import type { Model } from "./library.ts";
import type { Run } from "./run.ts";
import { PERSPECTIVES, type View } from "./view.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function perspectivesOf({ size, automaton }: Model): View["perspective"][] {
  if (size.length === 3) return ["usual", "slice"];
  return automaton ? ["usual", "history"] : ["usual"];
}

/** Each as "species.column". */
export function columnsOf({ species }: Model): string[] {
  return species.flatMap(({ name, columns }) => columns.map((column) => `${name}.${column}`));
}

/** Drops what the model lacks, as a view may come from a link or from another model. */
export function suitView(view: View, model: Model): View {
  const fields = model.fields.map(({ name }) => name);
  const layers = [...fields, ...model.species.map(({ name }) => name)];
  return {
    ...view,
    perspective: perspectivesOf(model).find((known) => known === view.perspective) ?? "usual",
    slice: Math.min(view.slice, (model.size[2] ?? 1) - 1),
    hidden: view.hidden.filter((name) => layers.includes(name)),
    spectrum: fields.find((name) => name === view.spectrum),
    chart: columnsOf(model).find((name) => name === view.chart),
  };
}

/** Tells whether the world is then drawn as a solid. */
export async function applyLook(run: Run, view: View): Promise<boolean> {
  const maskOf = (layers: readonly { name: string }[]) =>
    layers.reduce((mask, { name }, bit) => mask | (Number(view.hidden.includes(name)) << bit), 0);
  const [from = 0, to = 0] = view.gradient?.map((colour) => parseInt(colour, 16)) ?? [];
  const { solid } = await run.call(
    "look",
    PERSPECTIVES.indexOf(view.perspective),
    view.slice,
    view.timeRunsRight,
    maskOf(run.model.fields),
    maskOf(run.model.species),
    from,
    to,
  );
  return solid;
}

export async function applyAim(run: Run, { aim }: View, { width, height }: Size): Promise<void> {
  await run.call("fit", width, height);
  if (aim) await run.call("aim", aim.x, aim.y, aim.z, aim.span, aim.yaw, aim.pitch);
}
