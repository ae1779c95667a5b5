/* The drawings in IndexedDB. The database's version is that of this form:
 *
 *     labels   id                 Label
 *     starts   [id, "origin"]     Start
 *              [id, "snapshot"]   Start, if there is one
 *     edits    [id, number]       a line of a script
 */
import { promisifyRequest } from "idb-keyval";

import { endOf, type Start, type Work } from "./storage-work.ts";

const NAME = "orrery-paint";
const VERSION = 1;
const STORES = ["labels", "starts", "edits"];

export interface Label {
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly changed: number;
  /** It has changes that are in no file. */
  readonly unsaved: boolean;
}

/** What a write brings up to date, besides the label. */
export interface Change {
  /** The number of the first edit to write. */
  readonly from: number;
  readonly starts: boolean;
  /** Drawings to remove in the same stroke. */
  readonly replaces: readonly string[];
}

const everyPart = (id: string) => IDBKeyRange.bound([id], [id, []]);

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value ? { ...value } : {};
}

/** Whatever it lacks, the drawing is still listed. */
function labelFrom(value: unknown): Label {
  const { name, changed, unsaved } = fieldsOf(value);
  return {
    name: typeof name === "string" ? name : "drawing",
    changed: typeof changed === "number" ? changed : 0,
    unsaved: unsaved !== false,
  };
}

function isStart(value: unknown): value is Start {
  const { next, file, width, height } = fieldsOf(value);
  if (!Number.isSafeInteger(next)) return false;
  if (file !== undefined) return file instanceof Uint8Array && file.length > 0;
  return Number.isSafeInteger(width) && Number.isSafeInteger(height);
}

function removeParts(transaction: IDBTransaction, id: string): void {
  transaction.objectStore("labels").delete(id);
  transaction.objectStore("starts").delete(everyPart(id));
  transaction.objectStore("edits").delete(everyPart(id));
}

export class Shelf {
  readonly #database: IDBDatabase;

  private constructor(database: IDBDatabase) {
    this.#database = database;
    // A newer page wants to upgrade it. Writing here then fails, and says so.
    database.onversionchange = () => {
      database.close();
    };
  }

  /** A database of a later version gives a VersionError, and stays as it is. */
  static async open(): Promise<Shelf> {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      for (const store of STORES) request.result.createObjectStore(store);
    };
    return new Shelf(await promisifyRequest(request));
  }

  /** The latest first. */
  async list(): Promise<(Label & { readonly id: string })[]> {
    const labels = this.#database.transaction("labels").objectStore("labels");
    const [ids, values] = await Promise.all([
      promisifyRequest(labels.getAllKeys()),
      promisifyRequest<unknown[]>(labels.getAll()),
    ]);
    return ids
      .flatMap((id, i) => (typeof id === "string" ? [{ id, ...labelFrom(values[i]) }] : []))
      .sort((a, b) => b.changed - a.changed);
  }

  /** A write that failed leaves a gap. The edits after one are of no use, and are only counted. */
  async read(id: string): Promise<{ work: Work; stranded: number }> {
    const transaction = this.#database.transaction(STORES);
    const [starts, lines] = [transaction.objectStore("starts"), transaction.objectStore("edits")];
    const [origin, snapshot, keys, values] = await Promise.all([
      promisifyRequest<unknown>(starts.get([id, "origin"])),
      promisifyRequest<unknown>(starts.get([id, "snapshot"])),
      promisifyRequest(lines.getAllKeys(everyPart(id))),
      promisifyRequest<unknown[]>(lines.getAll(everyPart(id))),
    ]);
    if (!isStart(origin)) throw new Error("its beginning is missing or damaged");
    if (!values.every((line) => typeof line === "string")) throw new Error("an edit is damaged");
    const gap = keys.findIndex((key, i) => indexedDB.cmp(key, [id, origin.next + i]) !== 0);
    const edits = gap < 0 ? values : values.slice(0, gap);
    const isUsable = isStart(snapshot) && snapshot.next >= origin.next;
    return {
      work: { origin, edits, snapshot: isUsable ? snapshot : undefined },
      stranded: values.length - edits.length,
    };
  }

  write(id: string, label: Label, work: Work, { from, starts, replaces }: Change): Promise<void> {
    return this.#transact((transaction) => {
      const { origin, snapshot } = work;
      const lines = transaction.objectStore("edits");
      for (const other of replaces) removeParts(transaction, other);
      transaction.objectStore("labels").put(label, id);
      if (starts) {
        const store = transaction.objectStore("starts");
        store.put(origin, [id, "origin"]);
        if (snapshot) store.put(snapshot, [id, "snapshot"]);
        else store.delete([id, "snapshot"]);
        lines.delete(IDBKeyRange.bound([id], [id, origin.next], false, true));
        lines.delete(IDBKeyRange.bound([id, endOf(work)], [id, []]));
      }
      for (let n = from; n < endOf(work); n++) lines.put(work.edits[n - origin.next], [id, n]);
    });
  }

  remove(id: string): Promise<void> {
    return this.#transact((transaction) => {
      removeParts(transaction, id);
    });
  }

  /** All or nothing. It is committed at once, so that it no longer needs the page to stay. */
  async #transact(fill: (transaction: IDBTransaction) => void): Promise<void> {
    const transaction = this.#database.transaction(STORES, "readwrite");
    try {
      fill(transaction);
    } catch (problem) {
      transaction.abort();
      throw problem;
    }
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => {
        reject(transaction.error ?? new Error("the write was given up"));
      };
    });
  }
}
