/* Saves the page's drawing in the browser as it goes, and brings it back. */
import { join } from "../../../src/io/web/bytes.ts";
import { messageOf } from "../shared/engine.ts";
import { complain, note } from "../shared/notice.ts";
import type { Drawing } from "./drawing.ts";
import type { FileEngine } from "./files-calls.ts";
import { Keeper } from "./storage-keeper.ts";
import { type Label, Shelf } from "./storage-shelf.ts";
import { statusIn } from "./storage-status.ts";
import { type Claim, claim, recall } from "./storage-tabs.ts";
import { endOf, isGpuFailure, openPicture, rebuild } from "./storage-work.ts";

/** A snapshot holds up painting, so it waits for a pause, and for enough to be worth it. */
const IDLE_MILLISECONDS = 4000;
const EDITS_BETWEEN_SNAPSHOTS = 1000;
/** Past this many pixels, even an empty drawing takes seconds to write. */
const MOST_SNAPSHOT_PIXELS = 2 ** 24;

export class Store {
  readonly #drawing: Drawing;
  readonly #engine: FileEngine;
  /** The drawing is being replaced from here, and not by a blank. */
  #isOpening = false;
  #idle: number | undefined;
  readonly shelf: Shelf | undefined;
  readonly keeper: Keeper;

  private constructor(
    drawing: Drawing,
    engine: FileEngine,
    shelf: Shelf | undefined,
    keeper: Keeper,
  ) {
    this.#drawing = drawing;
    this.#engine = engine;
    this.shelf = shelf;
    this.keeper = keeper;
    drawing.onReplace(() => {
      const { width, height } = drawing.state;
      if (!this.#isOpening) keeper.begin("drawing", { width, height });
    });
    drawing.onEdit((line) => {
      keeper.add(line);
      clearTimeout(this.#idle);
      this.#idle = window.setTimeout(() => void this.#takeSnapshot(), IDLE_MILLISECONDS);
    });
    addEventListener("beforeunload", (event) => {
      if (keeper.isAtRisk) event.preventDefault();
    });
  }

  /** `status` is where it says how things stand. */
  static async open(drawing: Drawing, engine: FileEngine, status: HTMLElement): Promise<Store> {
    const listener = statusIn(status);
    let shelf: Shelf | undefined;
    try {
      const opened = await Shelf.open();
      await opened.list();
      shelf = opened;
    } catch (problem) {
      listener.onKeeping("failed", problem);
    }
    return new Store(drawing, engine, shelf, new Keeper(shelf, listener));
  }

  /** In place of the drawing, which is discarded. Gives the reader's notes. */
  async openFile(name: string, file: Uint8Array): Promise<string[]> {
    const { notes } = await openPicture(this.#engine, { file });
    this.keeper.begin(name, { file });
    await this.#show();
    return notes;
  }

  /** This tab's own drawing, or else the latest that no other tab has. False if there is none. */
  async restore(): Promise<boolean> {
    const own = recall("drawing");
    const rank = ({ id, unsaved }: Label & { id: string }) => (id === own ? 2 : Number(unsaved));
    const entries = (await this.shelf?.list()) ?? [];
    for (const entry of entries.toSorted((a, b) => rank(b) - rank(a))) {
      const claimed = await claim(entry.id, { patiently: entry.id === own });
      if (claimed) return this.resume(claimed, entry);
    }
    if (entries.length > 0) note("Your drawing is open in another tab, so this one starts anew.");
    return false;
  }

  /** One that cannot be read is left as it is, with a message. */
  async resume(claimed: Claim, label: Label): Promise<boolean> {
    if (!this.shelf) return false;
    try {
      const { work, stranded } = await this.shelf.read(claimed.id);
      this.keeper.resume(claimed, label, await rebuild(this.#engine, work));
      if (stranded > 0) complain(`The last edits of “${label.name}” had not been stored.`);
    } catch (problem) {
      claimed.release();
      if (isGpuFailure(problem)) throw problem;
      complain(
        `“${label.name}” cannot be brought back from this browser's storage, and is left ` +
          `untouched there: ${messageOf(problem)}`,
      );
      return false;
    }
    await this.#show();
    return true;
  }

  /** As OpenRaster. `isCurrent` is false if the drawing changed meanwhile. */
  async write() {
    const { work } = this.keeper;
    const next = work ? endOf(work) : 0;
    const { file } = await this.#engine.call("saveOra");
    return { file, next, isCurrent: work && work === this.keeper.work && next === endOf(work) };
  }

  async #show(): Promise<void> {
    this.#isOpening = true;
    try {
      await this.#drawing.replaced();
      this.#drawing.settle(this.keeper.work?.origin.settled ?? 0);
    } finally {
      this.#isOpening = false;
    }
  }

  async #takeSnapshot(): Promise<void> {
    const { work } = this.keeper;
    const { width, height } = this.#drawing.state;
    if (!work || width * height > MOST_SNAPSHOT_PIXELS) return;
    if (endOf(work) - (work.snapshot ?? work.origin).next < EDITS_BETWEEN_SNAPSHOTS) return;
    if (!(await this.keeper.settle()) || this.#drawing.busy) return;
    // It only saves time, so nothing is lost if it cannot be made.
    const written = await this.write().catch(() => undefined);
    if (written?.isCurrent)
      this.keeper.setSnapshot({ file: join(written.file), next: written.next });
  }
}
