/* The dialog that lists the drawings in this browser: one for each tab that was left with one. */
import { Trash2 } from "lucide";

import { button, dialog } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { ask } from "./files-ask.ts";
import type { Label } from "./storage-shelf.ts";
import { claim } from "./storage-tabs.ts";
import type { Store } from "./storage.ts";

const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

type Entry = Label & { readonly id: string };

async function claimOf({ id, name }: Entry) {
  const claimed = await claim(id);
  if (!claimed) throw new Error(`“${name}” is open in another tab. Close it there first.`);
  return claimed;
}

/** `mayLeave` is asked if the present drawing would be lost by going to another. */
export async function showKept(store: Store, mayLeave: () => Promise<boolean>): Promise<void> {
  const open = async (entry: Entry) => {
    if (!(await store.keeper.settle()) && !(await mayLeave())) return;
    if (await store.resume(await claimOf(entry), entry)) shown.close();
  };
  const remove = async (entry: Entry, item: HTMLElement) => {
    const warning = `“${entry.name}” will be gone from this browser for good.`;
    if (!(await ask("Delete this drawing?", warning, ["Delete"]))) return;
    const claimed = await claimOf(entry);
    try {
      await store.shelf?.remove(entry.id);
    } finally {
      claimed.release();
    }
    item.remove();
  };
  const itemOf = (entry: Entry) => {
    const { name, changed, unsaved } = entry;
    const facts = moments.format(changed) + (unsaved ? " · in no file yet" : "");
    const item = element(
      "li",
      {},
      element("div", {}, element("b", {}, name), element("span", { class: "muted" }, facts)),
    );
    if (entry.id === store.keeper.id) item.append(element("span", { class: "muted" }, "This tab"));
    else
      item.append(
        button({ label: "Open" }, () => open(entry)),
        button({ label: `Delete ${name}`, icon: Trash2, look: "icon" }, () => remove(entry, item)),
      );
    return item;
  };

  const entries = (await store.shelf?.list()) ?? [];
  const shown = dialog(
    "Drawings in this browser",
    element("ul", { class: "kept" }, ...entries.map(itemOf)),
    element(
      "p",
      { class: "muted" },
      store.shelf
        ? "Each tab keeps its own drawing here. Clearing the browser's data removes them, so save what matters as a file."
        : "This browser's storage cannot be used, so save your work as a file.",
    ),
  );
}
