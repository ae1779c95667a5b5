/* The header's buttons: undo, redo, files and help. A phone has most of them in a menu. */
import { Download, FilePlus, FolderOpen, Images, Keyboard, Menu, Redo2, Save, Undo2 } from "lucide";

import { button, dialog } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import type { Command } from "./commands.ts";
import type { Files } from "./files.ts";
import { askForNew } from "./new-drawing.ts";
import type { Workbench } from "./workbench.ts";

export function historyButtons({ drawing, commands }: Workbench): HTMLElement[] {
  const history: Command[] = [
    {
      label: "Undo",
      icon: Undo2,
      keys: ["Ctrl+Z"],
      enabled: () => drawing.canUndo,
      run: () => drawing.undo(),
    },
    {
      label: "Redo",
      icon: Redo2,
      keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
      enabled: () => drawing.canRedo,
      run: () => drawing.redo(),
    },
  ];
  commands.add("Drawing", history);
  return history.map((command) => commands.button(command, "icon"));
}

export function fileButtons({ drawing, commands }: Workbench, files: Files): HTMLElement[] {
  const afterEdits = (work: () => unknown) => () => drawing.caughtUp().then(work);
  const askNew = () => {
    askForNew(drawing, files);
  };
  const all: Command[] = [
    { label: "New", icon: FilePlus, run: afterEdits(askNew) },
    // A browser shows its chooser only just after a key or a click.
    { label: "Open", icon: FolderOpen, keys: ["Ctrl+O"], run: files.open },
    { label: "Drawings in this browser", icon: Images, run: afterEdits(files.showKept) },
    { label: "Save", icon: Save, keys: ["Ctrl+S"], run: afterEdits(files.save) },
    { label: "Export", icon: Download, keys: ["Ctrl+E"], run: afterEdits(files.showExport) },
    {
      label: "Shortcuts",
      icon: Keyboard,
      keys: ["?"],
      run() {
        commands.showHelp();
      },
    },
  ];
  commands.add("Drawing", all);
  const showMenu = () => {
    const list = element("div", { class: "menu stack" }, ...all.map((one) => commands.button(one)));
    const shown = dialog("Drawing", list);
    const close = () => {
      shown.close();
    };
    list.addEventListener("click", close, { capture: true });
  };
  const looks: Record<string, "icon" | "primary"> = {
    "Drawings in this browser": "icon",
    Export: "primary",
    Shortcuts: "icon",
  };
  const menu = button({ label: "Menu", icon: Menu, look: "icon", id: "menu" }, showMenu);
  const buttons = all.map((command) => commands.button(command, looks[command.label]));
  return [element("div", { class: "filing" }, ...buttons), menu];
}
