import { element } from "../shared/dom.ts";
import type { Run } from "./run.ts";
import type { Viewer } from "./viewer.ts";

/** Some controls, made for one kind of model. */
export interface Part {
  readonly root: HTMLElement;
  /** Shows the values of now. */
  refresh?(run: Run): void;
}

/** All that decides which controls a run has. */
function kindOf({ model, recipe }: Run): string {
  const { statistics, fields, species, size, summary } = model;
  const parameters = model.parameters.map((parameter) => ({ ...parameter, value: 0 }));
  return JSON.stringify([
    recipe.name,
    summary,
    parameters,
    statistics,
    fields,
    species,
    size.length,
  ]);
}

/** Makes the part anew only for another kind of model, so that a restart keeps the focus. */
export function followRuns(viewer: Viewer, make: (run: Run) => Part | undefined): HTMLElement {
  const slot = element("div", { class: "slot" });
  let kind: string | undefined, part: Part | undefined;
  viewer.on("run", (run) => {
    if (kind === kindOf(run)) return;
    kind = kindOf(run);
    part = make(run);
    slot.replaceChildren(...(part ? [part.root] : []));
  });
  viewer.on(["run", "change"], (run) => part?.refresh?.(run));
  return slot;
}

/** "visual_range" is "Visual range". */
export function wordsOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
