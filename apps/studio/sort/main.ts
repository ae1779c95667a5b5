/* The Sort page: drop a table, pick a column, see the chart, save the rows. */
import { Download, FolderOpen, ImageDown } from "lucide";

import example from "../../../examples/prices.csv?raw";
import { button } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { acceptDrops, bytesOf, chooseFile } from "../shared/files.ts";
import { startPage } from "../shared/shell.ts";
import "./sort.css";
import { Sorter } from "./sorter.ts";

/** The module holds the file twice while it opens. */
const MOST_BYTES = 512 * 2 ** 20;

startPage("Sort", async (shell) => {
  const sorter = new Sorter(shell);
  const open = async (file: File | undefined) => {
    if (file) await sorter.open(file.name, await bytesOf(file, MOST_BYTES));
  };
  const browse = async () => open(await chooseFile(".csv,.tsv,.txt,text/csv"));
  shell.actions.append(
    button({ label: "Open", icon: FolderOpen }, browse),
    button({ label: "Save chart", icon: ImageDown }, () => sorter.save("saveChart")),
    button({ label: "Save rows", icon: Download, look: "primary" }, () => sorter.save("saveRows")),
  );
  await sorter.ready();
  await sorter.open("prices.csv", new TextEncoder().encode(example));
  shell.panel.prepend(
    element(
      "p",
      { class: "invitation muted" },
      "This is an example. Drop a CSV of your own anywhere: it stays on this device.",
    ),
  );
  acceptDrops("Drop a CSV file", open);
});
