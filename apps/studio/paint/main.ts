/* The Paint page. */
import { startPage } from "../shared/shell.ts";

import "./paint.css";

import { Clipboard } from "./clipboard.ts";
import { colourPanel } from "./colour-panel.ts";
import { Commands } from "./commands.ts";
import { Drawing } from "./drawing.ts";
import { startFiles } from "./files.ts";
import { fileButtons, historyButtons } from "./header.ts";
import { Kit } from "./kit.ts";
import { layerPanel } from "./layer-panel.ts";
import { begin } from "./new-drawing.ts";
import { Overlay } from "./overlay.ts";
import { Pointer } from "./pointer.ts";
import { selectionPanel } from "./selection-panel.ts";
import { statusBar } from "./status-bar.ts";
import { tabs } from "./tabs.ts";
import { Thumbnails } from "./thumbnails.ts";
import { timeline } from "./timeline.ts";
import { toolPanel } from "./tool-panel.ts";
import { toolbar } from "./toolbar.ts";
import { View } from "./view.ts";

startPage("Paint", async ({ actions, stage, panel }) => {
  const drawing = await Drawing.start();
  const view = new View(drawing);
  const overlay = new Overlay(view);
  const kit = new Kit();
  const bench = { drawing, view, overlay, kit, commands: new Commands(drawing) };
  const [clipboard, thumbnails] = [new Clipboard(bench), new Thumbnails(drawing)];

  actions.append(...historyButtons(bench));
  stage.before(toolbar(bench));
  const panels = {
    Tool: toolPanel(bench),
    Colour: colourPanel(bench),
    Layers: layerPanel(bench, clipboard, thumbnails),
    Selection: selectionPanel(bench, clipboard),
    Frames: timeline(bench, thumbnails),
  };
  const status = statusBar(bench);
  stage.append(view.screen.canvas, overlay.root, status.root);
  stage.after(panels.Frames);
  panel.append(panels.Tool, panels.Selection, panels.Colour, panels.Layers);
  panel.after(tabs(kit, panels));

  let { tool } = kit;
  panels.Selection.open = false;
  kit.onChange(() => {
    if (tool === kit.tool) return;
    tool = kit.tool;
    const selects = ["marquee", "wand", "move"].includes(tool.manner);
    panels.Selection.open = selects || panels.Selection.matches(".chosen");
  });

  // Until there is a drawing, nothing can be done to it.
  stage.parentElement?.toggleAttribute("inert", true);
  try {
    const files = await startFiles(drawing, status.keeping);
    actions.append(...fileButtons(bench, files));
    const [long, short] = [1024, 768];
    const isUpright = stage.clientHeight > stage.clientWidth * 1.2;
    const [width, height] = isUpright ? [short, long] : [long, short];
    if (!files.restored) await begin(drawing, files, { width, height, paper: true });
  } finally {
    stage.parentElement?.toggleAttribute("inert", false);
  }
  new Pointer(bench, status.showPlace);
});
