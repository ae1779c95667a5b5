/* After a lost device nothing can be read back, so the page starts again from what was stored. */
import { Download, RotateCw } from "lucide";

import { button, dialog, row } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { saveFile } from "../shared/files.ts";
import { complain, note } from "../shared/notice.ts";
import { startEngine } from "./drawing.ts";
import { forFiles } from "./files-calls.ts";
import type { Keeper } from "./storage-keeper.ts";
import { recall, remember } from "./storage-tabs.ts";
import { rebuild } from "./storage-work.ts";
import type { Store } from "./storage.ts";

/** A page that lasted this long was not lost to the drawing that it began with. */
const SETTLED_MILLISECONDS = 20_000;
const MOST_LOSSES = 3;

/** From the work in memory, on a device of its own. */
async function rescue(keeper: Keeper): Promise<void> {
  if (!keeper.work) return;
  const engine = forFiles(await startEngine());
  try {
    await rebuild(engine, keeper.work);
    saveFile(`${keeper.label.name}.ora`, (await engine.call("saveOra")).file, "image/openraster");
    keeper.markSaved();
  } finally {
    engine.device.destroy();
  }
}

function offerRescue(keeper: Keeper): void {
  const advice = "Save the drawing as a file, reload the page, and open the file again.";
  const shown = dialog(
    "The graphics device was lost",
    element("p", {}, advice),
    row(
      button({ label: "Save as .ora", icon: Download, look: "primary" }, () => rescue(keeper)),
      button({ label: "Reload", icon: RotateCw }, () => {
        location.reload();
      }),
    ),
  );
  // Nothing behind it works any more.
  shown.addEventListener("close", () => {
    offerRescue(keeper);
  });
}

/** Restores the tab's drawing, and says whether there was one. A drawing that loses the device
 * each time it is restored is passed over. */
export async function restoreAndWatch(store: Store, device: GPUDevice): Promise<boolean> {
  const losses = Number(recall("losses") ?? 0);
  let restoredAt = Infinity;
  remember("losses", "0");
  void device.lost.then(async () => {
    const inARow = performance.now() - restoredAt > SETTLED_MILLISECONDS ? 1 : losses + 1;
    const isKept = await store.keeper.settle();
    if (isKept && inARow <= MOST_LOSSES && remember("losses", String(inARow))) location.reload();
    else offerRescue(store.keeper);
  });

  if (losses >= MOST_LOSSES) {
    complain("The graphics device keeps being lost. Your drawing stays in this browser's list.");
    return false;
  }
  const restored = await store.restore();
  restoredAt = performance.now();
  if (restored && losses > 0) note("The graphics device was lost. Your drawing is back as it was.");
  return restored;
}
