/* Controls made from a model's parameters. */
import { Dices, Monitor, Smartphone } from "lucide";

import {
  button,
  choice,
  type Control,
  entry,
  row,
  section,
  slider,
  toggle,
} from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import type { Parameter } from "./library.ts";
import { type Part, wordsOf } from "./part.ts";
import { isCheckpoint } from "./recipe.ts";
import type { Run } from "./run.ts";
import type { Viewer } from "./viewer.ts";

/** With more, a slider cannot be put on the one that is wanted. */
const MOST_NOTCHES = 10_000;

function controlFor(parameter: Parameter, set: (text: string) => unknown): Control<string> {
  const { kind, low, high, step, live, choices } = parameter;
  const labelled = { label: wordsOf(parameter.name), hint: parameter.help };
  if (kind === "choice")
    return choice({ ...labelled, options: choices.map((word) => [word, word]), value: "" }, set);
  if (kind === "flag") {
    const made = toggle({ ...labelled, value: false }, (on) => set(String(on)));
    return {
      root: made.root,
      set: (text) => {
        made.set(text === "true");
      },
    };
  }
  if (step === 0 || (high - low) / step > MOST_NOTCHES)
    return entry({ ...labelled, value: "" }, (text) => set(text.trim()));
  const made = slider({ ...labelled, low, high, step, value: low, lazy: !live }, (value) =>
    set(String(value)),
  );
  return {
    root: made.root,
    set: (text) => {
      made.set(Number(text));
    },
  };
}

/** While its change waits its turn, news of earlier ones does not move it back. */
function boundControl(viewer: Viewer, parameter: Parameter): Control<string> {
  let waiting = 0;
  const show = (text: string) => {
    if (waiting === 0) control.set(text);
  };
  const control = controlFor(parameter, async (text) => {
    waiting++;
    try {
      await viewer.set(parameter.name, text);
    } finally {
      waiting--;
      show(viewer.run?.values.get(parameter.name) ?? text);
    }
  });
  return { root: control.root, set: show };
}

function seedControl(viewer: Viewer): Control<string> {
  const reseed = async (seed: string) => {
    try {
      await viewer.restart((recipe) => ({ ...recipe, seed }));
    } finally {
      box.set(viewer.run?.model.seed ?? seed);
    }
  };
  const box = entry({ label: "Seed", hint: "of the random numbers", value: "" }, reseed);
  const roll = button({ label: "New seed", icon: Dices, look: "icon" }, () =>
    reseed(String(Math.floor(Math.random() * 1e6))),
  );
  return { ...box, root: element("div", { class: "with-button" }, box.root, roll) };
}

/** Widths that divide a phone's 1080 pixels and a desktop's 1920. */
function rowWidths(viewer: Viewer): HTMLElement {
  const resize = async (width: number) => {
    await viewer.set("width", String(width));
    await viewer.look({ aim: undefined });
  };
  return row(
    button({ label: "Phone", hint: "360 cells", icon: Smartphone }, () => resize(360)),
    button({ label: "Desktop", hint: "1920 cells", icon: Monitor }, () => resize(1920)),
  );
}

export function parameters(viewer: Viewer, { model, recipe }: Run): Part {
  const controls = model.parameters.map((parameter) => ({
    ...parameter,
    control: boundControl(viewer, parameter),
  }));
  const rootsOf = (live: boolean) =>
    controls.filter((one) => one.live === live).map(({ control }) => control.root);
  const seed = seedControl(viewer);
  const isRow = model.size.length === 1;
  const isRandom = !model.automaton || !(isRow || recipe.file);
  const fixed = isCheckpoint(recipe);
  const starting = element(
    "fieldset",
    { class: "stack", disabled: fixed },
    ...rootsOf(false),
    isRow && rowWidths(viewer),
    isRandom && seed.root,
  );
  const advice = fixed ? "A checkpoint has its own." : "A change here starts the run again.";
  return {
    root: element(
      "div",
      {},
      rootsOf(true).length > 0 && section("Live parameters", ...rootsOf(true)),
      section("Start", starting, element("p", { class: "muted advice" }, advice)),
    ),
    refresh({ values, model: { seed: inForce } }) {
      for (const { name, control } of controls) control.set(values.get(name) ?? "");
      seed.set(inForce);
    },
  };
}
