/* Keeps the tab's work in memory, and the shelf up to date with it. */
import type { Label, Shelf } from "./storage-shelf.ts";
import { type Claim, claimNew, remember } from "./storage-tabs.ts";
import { endOf, type Picture, type Start, type Work } from "./storage-work.ts";

const RETRY_MILLISECONDS = 2000;
/** Edits that leave nothing worth saving. */
const LOOKS_ONLY = /"op":"(choose_layer|choose_frame|copy)"/;

export interface Listener {
  onLabel(label: Label): void;
  /** A failure is told once, until a write has succeeded again. */
  onKeeping(state: "writing" | "kept" | "failed", problem?: unknown): void;
}

interface Kept {
  readonly claim: Claim;
  readonly work: Work;
  label: Label;
  /** What is still to be sent to the shelf. */
  from: number;
  starts: boolean;
}

export class Keeper {
  readonly #shelf: Shelf | undefined;
  readonly #listener: Listener;
  #kept: Kept | undefined;
  /** Discarded drawings, which go when the one that took their place is written. */
  readonly #discarded = new Set<Claim>();
  readonly #writes = new Set<Promise<void>>();
  #hasFailed = false;
  #retry: number | undefined;

  /** Without a shelf, work is kept in memory alone. */
  constructor(shelf: Shelf | undefined, listener: Listener) {
    this.#shelf = shelf;
    this.#listener = listener;
  }

  get id(): string | undefined {
    return this.#kept?.claim.id;
  }

  get work(): Work | undefined {
    return this.#kept?.work;
  }

  get label(): Label {
    return this.#kept?.label ?? { name: "drawing", changed: 0, unsaved: false };
  }

  /** Leaving the page now would lose work. */
  get isAtRisk(): boolean {
    return this.label.unsaved && (!this.#shelf || this.#hasFailed);
  }

  /** Discards the drawing that was kept. */
  begin(name: string, picture: Picture): void {
    if (this.#kept) this.#discarded.add(this.#kept.claim);
    const work = { origin: { ...picture, next: 0 }, edits: [] };
    this.#take(claimNew(), { name, changed: Date.now(), unsaved: false }, work, 0);
  }

  /** Goes on with work from the shelf. The drawing that was kept stays there. */
  resume(claim: Claim, { name, changed, unsaved }: Label, work: Work): void {
    this.#kept?.claim.release();
    this.#take(claim, { name, changed, unsaved }, work, endOf(work));
  }

  add(line: string): void {
    if (!this.#kept) return;
    const { name, unsaved } = this.#kept.label;
    this.#kept.work.edits.push(line);
    this.#kept.label = { name, changed: Date.now(), unsaved: unsaved || !LOOKS_ONLY.test(line) };
    this.#write();
  }

  setSnapshot(snapshot: Start): void {
    if (!this.#kept) return;
    this.#kept.work.snapshot = snapshot;
    this.#kept.starts = true;
    this.#write();
  }

  markPristine(steps: number): void {
    if (!this.#kept) return;
    this.#kept.work.origin.settled = steps;
    this.#kept.starts = true;
    this.markSaved();
  }

  markSaved(): void {
    if (!this.#kept) return;
    this.#kept.label = { ...this.#kept.label, unsaved: false };
    this.#write();
  }

  /** Waits for the writes under way, and says whether the shelf then has all the work. */
  async settle(): Promise<boolean> {
    while (this.#writes.size > 0) await Promise.all(this.#writes);
    return this.#shelf !== undefined && !this.#hasFailed;
  }

  #take(claim: Claim, label: Label, work: Work, from: number): void {
    this.#kept = { claim, label, work, from, starts: true };
    remember("drawing", claim.id);
    this.#write();
  }

  /** Does not wait for earlier writes, as the page might not be there to see them end. */
  #write(): void {
    const kept = this.#kept;
    this.#listener.onLabel(this.label);
    if (!kept || !this.#shelf || this.#retry !== undefined) return;
    const { claim, label, work, from, starts } = kept;
    const discarded = [...this.#discarded];
    const replaces = discarded.map(({ id }) => id);
    kept.from = endOf(work);
    kept.starts = false;
    if (!this.#hasFailed) this.#listener.onKeeping("writing");

    const onWritten = () => {
      for (const other of discarded) if (this.#discarded.delete(other)) other.release();
      if (this.#writes.size > 1 || this.#retry !== undefined) return;
      this.#hasFailed = false;
      this.#listener.onKeeping("kept");
    };
    const onFailed = (problem: unknown) => {
      kept.from = Math.min(kept.from, from);
      kept.starts ||= starts;
      if (!this.#hasFailed) this.#listener.onKeeping("failed", problem);
      this.#hasFailed = true;
      this.#retry ??= window.setTimeout(() => {
        this.#retry = undefined;
        this.#write();
      }, RETRY_MILLISECONDS);
    };
    const write = this.#shelf
      .write(claim.id, label, work, { from, starts, replaces })
      .then(onWritten, onFailed)
      .finally(() => this.#writes.delete(write));
    this.#writes.add(write);
  }
}
