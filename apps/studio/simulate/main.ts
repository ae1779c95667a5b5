/* The Simulate page: puts the viewer and its controls together. */
import { startPage, type Shell } from "../shared/shell.ts";
import "./style.css";

import { Keyboard, LayoutGrid, Link, Unlink } from "lucide";

import { button } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { messageOf } from "../shared/engine.ts";
import { acceptDrops } from "../shared/files.ts";
import { attempt, clearComplaints, complain } from "../shared/notice.ts";
import { type Address, readAddress } from "./address.ts";
import { besideTheWorld } from "./beside.ts";
import { Brush } from "./brush.ts";
import { Curtain } from "./curtain.ts";
import { Editing } from "./editing.ts";
import { FIRST_EXHIBIT, LIGHT_EXHIBIT } from "./exhibits.ts";
import { addressOfFile, chooseAndOpen, files } from "./files.ts";
import { showGallery } from "./gallery.ts";
import { heading } from "./heading.ts";
import { followKeys, type Shortcut } from "./keys.ts";
import { copyLink, keepAddress } from "./link.ts";
import { looks } from "./looks.ts";
import { parameters } from "./parameters.ts";
import { followRuns } from "./part.ts";
import { offerRecovery, startLibrary } from "./recovery.ts";
import { statistics } from "./statistics.ts";
import { shiftSpeed, transport } from "./transport.ts";
import { Viewer } from "./viewer.ts";

const hasFlag = (key: string) => new URLSearchParams(location.search).get(key) === "1";
const embedded = hasFlag("embed");

function addressIn(viewer: Viewer, { search, hash }: Location | URL): Address {
  const first = viewer.library.device.adapterInfo.isFallbackAdapter ? LIGHT_EXHIBIT : FIRST_EXHIBIT;
  return readAddress(search, hash) ?? addressIn(viewer, new URL(first.search, location.href));
}

function playbackKeys(viewer: Viewer, brush: Brush): Shortcut[] {
  return [
    ["space", "Play or pause", () => viewer.playOrPause()],
    [".", "One step", () => viewer.play(1)],
    ["r", "Reset", () => viewer.restart()],
    ["d", "Reverse direction, if the rule allows", () => viewer.reverse()],
    ["[", "Slower", () => shiftSpeed(viewer, -1)],
    ["]", "Faster", () => shiftSpeed(viewer, 1)],
    [
      "m",
      "Move",
      () => {
        brush.take("move");
      },
    ],
    [
      "b",
      "Paint",
      () => {
        brush.take("paint");
      },
    ],
    [
      "x",
      "Erase",
      () => {
        brush.take("erase");
      },
    ],
  ];
}

/** Each thing that is opened has an entry in the browser's history. */
async function visit(viewer: Viewer, address: Address): Promise<void> {
  const left = location.href;
  await viewer.open(address);
  history.replaceState(null, "", left);
  history.pushState(null, "");
  clearComplaints();
}

/** All that an embedded viewer goes without. */
function furnish({ actions, panel }: Shell, viewer: Viewer, brush: Brush, editing: Editing) {
  const openFile = async (file: File) => visit(viewer, await addressOfFile(file));
  const gallery = () => {
    showGallery((search) => visit(viewer, addressIn(viewer, new URL(search, location.href))));
  };
  const listKeys = followKeys([
    ...playbackKeys(viewer, brush),
    ["g", "Gallery", gallery],
    ["e", "Edit the model's file", () => editing.show(!editing.isOpen)],
    ["o", "Open a file", () => chooseAndOpen(openFile)],
    ["l", "Copy a link", () => copyLink(viewer)],
  ]);
  addEventListener("keydown", (event) => {
    if (!editing.isOpen || !(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    void attempt(() => editing.runDraft());
  });
  acceptDrops("Drop a pattern, a model or a checkpoint", openFile);
  actions.append(
    editing.button,
    button({ label: "Copy link", icon: Link }, () => copyLink(viewer)),
    button({ label: "Gallery", icon: LayoutGrid, look: "primary" }, gallery),
  );
  panel.prepend(followRuns(viewer, heading));
  panel.append(
    statistics(viewer),
    followRuns(viewer, (run) => looks(viewer, run)),
    followRuns(viewer, (run) => brush.settings(run)),
    followRuns(viewer, (run) => files(viewer, run, openFile)),
    element("footer", {}, button({ label: "Keys", icon: Keyboard }, listKeys)),
  );
  return gallery;
}

async function start(shell: Shell): Promise<void> {
  const viewer = new Viewer(await startLibrary());
  const brush = new Brush(viewer);
  const curtain = new Curtain();
  const world = element("div", { class: "world" }, viewer.screen.canvas, brush.tools.root);
  const scene = element("div", { class: "scene" }, world, besideTheWorld(viewer), curtain.root);
  const editing = new Editing(viewer, (editor) => {
    shell.stage.before(editor);
  });
  shell.stage.append(scene, transport(viewer));
  shell.panel.append(followRuns(viewer, (run) => parameters(viewer, run)));
  const gallery = embedded ? undefined : furnish(shell, viewer, brush, editing);
  if (embedded) {
    followKeys(playbackKeys(viewer, brush));
    shell.panel.append(followRuns(viewer, (run) => brush.settings(run)));
  }

  const followAddress = async () => {
    try {
      await viewer.open(addressIn(viewer, location));
    } catch (problem) {
      const wayOn = gallery && button({ label: "Choose a model", look: "primary" }, gallery);
      if (viewer.run) complain(problem);
      else curtain.show(Unlink, "This link cannot be run", messageOf(problem), wayOn);
    }
  };
  viewer.on("run", () => {
    curtain.lift();
  });
  editing.onToggle = keepAddress(viewer, () => ({ embed: embedded, edit: editing.isOpen }));
  addEventListener("popstate", () => void followAddress());
  void offerRecovery(viewer, curtain);
  const wasEditing = hasFlag("edit") && !embedded;
  await followAddress();
  await attempt(() => editing.show(wasEditing));
}

startPage("Simulate", start, { embedded });
