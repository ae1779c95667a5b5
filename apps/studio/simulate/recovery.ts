/* Starting the library, and starting it again when the GPU is lost. */
import url from "@wasm/simulate.wasm?url";
import { MonitorOff, RotateCw } from "lucide";

import { button } from "../shared/controls.ts";
import { Engine } from "../shared/engine.ts";
import { clearComplaints } from "../shared/notice.ts";
import type { Curtain } from "./curtain.ts";
import type { Calls, Library } from "./library.ts";
import { addressOf, obstacle } from "./link.ts";
import type { Viewer } from "./viewer.ts";

export function startLibrary(): Promise<Library> {
  return Engine.start<Calls>(url);
}

/** It waits to be asked, as the run itself may be what the GPU could not bear. */
export async function offerRecovery(viewer: Viewer, curtain: Curtain): Promise<void> {
  await viewer.library.device.lost;
  viewer.abandon();
  clearComplaints();
  const { run } = viewer;
  const address = run && addressOf(viewer, run);
  const recover = async () => {
    again.disabled = true;
    try {
      viewer.adopt(await startLibrary());
    } finally {
      again.disabled = false;
    }
    void offerRecovery(viewer, curtain);
    if (address) await viewer.open(address);
    curtain.lift();
  };
  const again = button({ label: "Start again", icon: RotateCw, look: "primary" }, recover);
  const outlook =
    run && !obstacle(run)
      ? `The run can be repeated to step ${run.progress.step}.`
      : "The run can begin again from its start.";
  curtain.show(
    MonitorOff,
    "The GPU was lost",
    `Your settings and edits are kept. ${outlook}`,
    again,
  );
}
