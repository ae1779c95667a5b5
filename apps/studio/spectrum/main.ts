/* The Spectrum page: a picture, its spectrum, and what comes back from that once it is filtered. */
import { Download, ImageDown, Keyboard } from "lucide";

import { button, dialog, shortcutTable } from "../shared/controls.ts";
import { belongsToControl, element } from "../shared/dom.ts";
import { saveFile, stemOf } from "../shared/files.ts";
import { startPage } from "../shared/shell.ts";
import { calcSection } from "./calc_panel.ts";
import { maskSection, notchSection, passSection } from "./filter_panel.ts";
import { mandelbrot } from "./mandelbrot.ts";
import { sourceSection } from "./source_panel.ts";
import "./spectrum.css";
import { Tools } from "./tools.ts";
import { startEngine, Viewer } from "./viewer.ts";

function showShortcuts(): void {
  dialog(
    "Keys",
    shortcutTable([
      ["← ↑ → ↓", "Pan the pane that has the focus"],
      ["+ -", "Zoom it"],
      ["0", "Show all of it"],
      ["V N B E", "Move filters, place notches, paint, erase"],
      ["Enter", "Use the tool in the middle of the spectrum's pane"],
      ["Delete", "Remove the chosen notch"],
      ["Ctrl Z", "Undo a stroke"],
      ["Ctrl V", "Paste a picture"],
    ]),
  );
}

async function save(viewer: Viewer, what: "spectrum" | "result"): Promise<void> {
  const { name, deep = false } = viewer.source;
  const { file } = await viewer.withLens((engine) =>
    what === "spectrum" ? engine.call("saveSpectrum") : engine.call("saveResult", deep),
  );
  saveFile(`${stemOf(name)} ${what}.png`, file, "image/png");
}

startPage("Spectrum", async ({ actions, stage, panel }) => {
  const engine = await startEngine();
  const set = mandelbrot(engine.device.adapterInfo);
  const viewer = new Viewer(engine, set);
  const tools = new Tools(viewer);
  viewer.steer(viewer.picture);
  viewer.steer(viewer.result);

  actions.append(
    button({ label: "Keys", icon: Keyboard, look: "icon", id: "keys" }, showShortcuts),
    button({ label: "Save spectrum", icon: ImageDown }, () => save(viewer, "spectrum")),
    button({ label: "Save result", icon: Download, look: "primary" }, () => save(viewer, "result")),
  );
  stage.append(...viewer.panes.map(({ root }) => root));
  panel.append(
    element("div", {}, sourceSection(viewer, set)),
    element("div", {}, passSection(viewer.filters), maskSection(viewer.filters, tools)),
    element("div", {}, notchSection(viewer)),
    element("div", {}, calcSection(viewer)),
  );
  addEventListener("keydown", (event) => {
    if (event.key === "?" && !belongsToControl(event)) showShortcuts();
  });
  await new Promise<void>((resolve) => {
    viewer.onDraw(resolve);
  });
});
