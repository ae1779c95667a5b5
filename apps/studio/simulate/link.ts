/* Keeps the address in step with what is shown, and says truly what a link will repeat. */
import { dialog } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { note } from "../shared/notice.ts";
import { type Address, writeAddress } from "./address.ts";
import type { Run } from "./run.ts";
import type { Viewer } from "./viewer.ts";

/** Safari refuses a page that rewrites its address much more often. */
const MILLISECONDS_BETWEEN_WRITES = 400;

/** Why the run's recipe would not lead to what is shown. */
export function obstacle({ meddling, progress, model }: Run): string | undefined {
  return meddling ?? (progress.step < model.firstStep ? "a run back past its start" : undefined);
}

export function addressOf({ errand, view }: Viewer, run: Run): Address {
  const taken = run.progress.running ? errand : run.progress.step - run.model.firstStep;
  return { recipe: run.recipe, steps: obstacle(run) ? undefined : taken, view };
}

/** `flags` gives the keys that are the page's own, and not the run's. */
export function keepAddress(viewer: Viewer, flags: () => Record<string, boolean>): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const write = () => {
    timer = undefined;
    if (!viewer.run) return;
    const tail = writeAddress(addressOf(viewer, viewer.run), flags()) ?? location.pathname;
    const address = new URL(tail, location.href).href;
    if (address !== location.href) history.replaceState(null, "", address);
  };
  const writeSoon = () => {
    timer ??= setTimeout(write, MILLISECONDS_BETWEEN_WRITES);
  };
  viewer.on(["run", "change", "progress"], writeSoon);
  return writeSoon;
}

function promiseOf(run: Run, { steps }: Address): string {
  const lost = obstacle(run);
  if (lost)
    return `It starts afresh with these settings: a link cannot repeat ${lost}. A checkpoint keeps exactly what you see.`;
  return steps === undefined
    ? "It plays this run from its start. Pause first to link to one step."
    : `It repeats this run to step ${run.progress.running ? steps : run.progress.step}.`;
}

export async function copyLink(viewer: Viewer): Promise<void> {
  const { run } = viewer;
  if (!run) return;
  const address = addressOf(viewer, run);
  const tail = writeAddress(address);
  if (!tail)
    throw new Error(`${run.recipe.name} is too large to travel in a link. Send the file instead.`);
  const link = new URL(tail, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    note(`Link copied. ${promiseOf(run, address)}`);
  } catch {
    const box = element("input", { type: "text", readonly: true, "aria-label": "Link" });
    box.value = link;
    dialog("Copy this link", box, element("p", { class: "muted" }, promiseOf(run, address)));
    box.select();
  }
}
