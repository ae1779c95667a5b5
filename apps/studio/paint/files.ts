/* Opening, saving and exporting, and the way in to the browser's storage. */
import "./files.css";

import { messageOf } from "../shared/engine.ts";
import { acceptDrops, bytesOf, chooseFile, saveFile, stemOf } from "../shared/files.ts";
import { complain } from "../shared/notice.ts";
import type { Drawing } from "./drawing.ts";
import { ask } from "./files-ask.ts";
import { forFiles } from "./files-calls.ts";
import { showExport } from "./files-export.ts";
import { showKept } from "./storage-list.ts";
import { restoreAndWatch } from "./storage-recovery.ts";
import { Store } from "./storage.ts";

export interface Files {
  /** If not, the page has no drawing yet. */
  readonly restored: boolean;
  readonly open: () => Promise<void>;
  readonly save: () => Promise<void>;
  readonly showExport: () => void;
  readonly showKept: () => Promise<void>;
  /** May another drawing take this one's place? Asks if that would lose work. */
  readonly confirmDiscard: () => Promise<boolean>;
  /** The edits so far only furnished a new drawing, and are not worth asking about. */
  readonly markPristine: () => void;
}

/** The library reads OpenRaster and PNG, exactly. Any other picture the browser makes a PNG. */
async function readable(file: File): Promise<Uint8Array> {
  const content = await bytesOf(file);
  const start = String.fromCharCode(...content.subarray(0, 4));
  if (start.startsWith("PK") || start === "\x89PNG") return content;
  const picture = await createImageBitmap(file).catch(() => {
    throw new Error("it is neither OpenRaster nor a picture that this browser reads");
  });
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(picture, 0, 0);
  picture.close();
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** `status` is where it says whether the work is saved in the browser. */
export async function startFiles(drawing: Drawing, status: HTMLElement): Promise<Files> {
  const engine = forFiles(drawing.engine);
  const store = await Store.open(drawing, engine, status);
  const { keeper } = store;

  async function save(): Promise<void> {
    const { name } = keeper.label;
    const { file, isCurrent } = await store.write();
    saveFile(`${name}.ora`, file, "image/openraster");
    if (isCurrent) keeper.markSaved();
  }

  async function confirmDiscard(): Promise<boolean> {
    if (!keeper.label.unsaved) return true;
    const warning = `“${keeper.label.name}” has changes that are in no file, and would be lost.`;
    const answer = await ask("Save this drawing first?", warning, ["Discard", "Save as .ora"]);
    if (answer === "Save as .ora") await save();
    return answer !== undefined;
  }

  async function openFile(file: File | undefined): Promise<void> {
    if (!file) return;
    const refuse = (problem: unknown) => {
      throw new Error(`${file.name}: ${messageOf(problem)}`);
    };
    const content = await readable(file).catch(refuse);
    if (!(await confirmDiscard())) return;
    const notes = await store.openFile(stemOf(file.name), content).catch(refuse);
    if (notes.length > 0) complain([`${file.name} is open, but:`, ...notes].join("\n"));
  }

  const restored = await restoreAndWatch(store, engine.device);
  acceptDrops("Drop an OpenRaster file or a picture to open it", openFile);
  return {
    restored,
    open: async () => openFile(await chooseFile(".ora,image/*")),
    save,
    showExport: () => {
      showExport(drawing, engine, keeper.label.name);
    },
    showKept: () => showKept(store, confirmDiscard),
    confirmDiscard,
    markPristine: () => {
      keeper.markPristine(drawing.state.undoSteps);
    },
  };
}
