/* Opening a pattern, a model or a checkpoint, and saving what a run has come to. */
import { Camera, FolderOpen, Grid3x3, Save, Table } from "lucide";

import { button, choice, row, section } from "../shared/controls.ts";
import { bytesOf, chooseFile, saveFile } from "../shared/files.ts";
import type { Address } from "./address.ts";
import type { Size } from "./display.ts";
import { Product } from "./library.ts";
import type { Part } from "./part.ts";
import { type Run, showNotes } from "./run.ts";
import { USUAL_VIEW } from "./view.ts";
import type { Viewer } from "./viewer.ts";

/** Slow enough to follow. */
const SPEED_OF_A_FILE = 30;

const PICTURE_SIZES = new Map<string, Size | undefined>([
  ["As on the screen", undefined],
  ["Phone, 1080 × 1920", { width: 1080, height: 1920 }],
  ["Desktop, 1920 × 1080", { width: 1920, height: 1080 }],
]);

/** It opens paused, to show what the file holds. */
export async function addressOfFile(file: File): Promise<Address> {
  return {
    recipe: { name: file.name, file: await bytesOf(file), settings: new Map(), seed: "1" },
    steps: 0,
    view: { ...USUAL_VIEW, speed: SPEED_OF_A_FILE },
  };
}

/** Any name may hold a pattern, so the dialog hides no file. */
export async function chooseAndOpen(open: (file: File) => Promise<void>): Promise<void> {
  const file = await chooseFile("");
  if (file) await open(file);
}

function save(viewer: Viewer, part: string, product: number, ending: string): Promise<unknown> {
  return viewer.withRun(async (run) => {
    const { step, file, notes } = await run.call("save", part, product);
    saveFile(`${[run.stem, part, step].filter((word) => word !== "").join("-")}.${ending}`, file);
    showNotes(notes);
  });
}

export function files(
  viewer: Viewer,
  { model, stem }: Run,
  open: (file: File) => Promise<void>,
): Part {
  let size: Size | undefined;
  const options = [...PICTURE_SIZES.keys()].map((words) => [words, words] as const);
  const sizes = choice(
    { label: "Picture size", options, value: "As on the screen" },
    (words) => (size = PICTURE_SIZES.get(words)),
  );
  const savePicture = async () => {
    const picture = await viewer.photograph(size);
    if (picture) saveFile(`${stem}-${viewer.run?.progress.step ?? 0}.png`, picture, "image/png");
  };
  const isPlane = model.automaton !== undefined && model.size.length === 2;
  const buttons = [
    button({ label: "Save picture", icon: Camera }, savePicture),
    button({ label: "Save checkpoint", hint: "orrery run goes on from it", icon: Save }, () =>
      save(viewer, "", Product.checkpoint, "npz"),
    ),
    isPlane &&
      button({ label: "Save pattern", hint: "as RLE", icon: Grid3x3 }, () =>
        save(viewer, "", Product.rle, "rle"),
      ),
    ...model.species.map(({ name }) =>
      button({ label: `Save ${name}`, hint: "as CSV", icon: Table }, () =>
        save(viewer, name, Product.csv, "csv"),
      ),
    ),
    button({ label: "Open…", hint: "a pattern, a model or a checkpoint", icon: FolderOpen }, () =>
      chooseAndOpen(open),
    ),
  ];
  return { root: section("Files", sizes.root, row(...buttons)) };
}
