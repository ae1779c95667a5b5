/* A new drawing, and the dialog that asks for its size. */
import { choice, dialog, toggle } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { attempt } from "../shared/notice.ts";
import type { Drawing } from "./drawing.ts";
import type { Files } from "./files.ts";

const LONGEST_SIDE = 32768;
/** Paper takes memory for every pixel, where a bare canvas takes none. */
const LONGEST_PAPER = 4096;
const SIZES = [
  ["32 32", "Sprite"],
  ["128 128", "Pixel art"],
  ["1024 768", "Sketch"],
  ["1920 1080", "Screen"],
  ["1080 1920", "Phone"],
  ["2480 3508", "A4 at 300 dpi"],
  ["16384 16384", "Mural"],
] as const;

/** Paper is a still layer, so that it lies under every frame and its onion skin. */
export async function begin(
  drawing: Drawing,
  files: Files,
  { width, height, paper }: { width: number; height: number; paper: boolean },
): Promise<void> {
  await drawing.create(width, height);
  if (paper) {
    const layer = drawing.currentLayer.id;
    const beneath = { below: layer };
    await drawing.apply(
      { op: "add_layer", name: "Paper", still: true, ...beneath },
      { op: "fill", at: [0, 0], color: "#ffffff", global: true },
      { op: "choose_layer", layer },
    );
  }
  drawing.settle();
  files.markPristine();
}

export function askForNew(drawing: Drawing, files: Files): void {
  const side = (value: number) =>
    element("input", { type: "number", required: true, min: 1, max: LONGEST_SIDE, value });
  const field = (label: string, box: HTMLElement) =>
    element("label", { class: "field" }, element("span", {}, label), box);
  const [width, height] = [side(drawing.state.width), side(drawing.state.height)];
  const fitsPaper = () => width.valueAsNumber * height.valueAsNumber <= LONGEST_PAPER ** 2;
  let wantsPaper = true;

  const paper = toggle({ label: "White paper", value: true }, (on) => (wantsPaper = on));
  const bare = element(
    "p",
    { class: "muted" },
    `Past ${LONGEST_PAPER} × ${LONGEST_PAPER} it starts transparent, and takes memory only where you paint.`,
  );
  const options = SIZES.map(
    ([size, name]) => [size, `${name}, ${size.replace(" ", " × ")}`] as const,
  );
  const preset = choice<string>(
    { label: "Size", options: [["", "Custom"], ...options], value: "" },
    (size) => {
      if (size) [width.value = "", height.value = ""] = size.split(" ");
      refresh();
    },
  );
  const refresh = () => {
    const size = `${width.value} ${height.value}`;
    preset.set(SIZES.some(([other]) => other === size) ? size : "");
    paper.root.hidden = !(bare.hidden = fitsPaper());
  };
  for (const box of [width, height]) box.addEventListener("input", refresh);
  refresh();

  const form = element(
    "form",
    { class: "stack" },
    preset.root,
    field("Width", width),
    field("Height", height),
    paper.root,
    bare,
    element("button", { class: "primary" }, "Create"),
  );
  const shown = dialog("New drawing", form);
  width.select();
  width.focus();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    shown.close();
    const wanted = {
      width: width.valueAsNumber,
      height: height.valueAsNumber,
      paper: wantsPaper && fitsPaper(),
    };
    void attempt(async () => {
      if (await files.confirmDiscard()) await begin(drawing, files, wanted);
    });
  });
}
