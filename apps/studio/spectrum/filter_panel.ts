/* The controls of the filters, which the handles on the spectrum also move. */
import { Brush, Plus, Trash2, Undo2 } from "lucide";

import { button, row, section, segments, slider, toggle } from "../shared/controls.ts";
import { element, setText } from "../shared/dom.ts";
import { type Edge, type Filters, type Notch, type Pass, RADII, WAVELENGTHS } from "./filters.ts";
import type { Tools } from "./tools.ts";
import type { Viewer } from "./viewer.ts";

const MEANINGS: Record<Pass, string> = {
  all: "Broad shapes lie in the middle, and detail at the rim.",
  low: "Drag the ring. What lies outside it goes.",
  band: "Drag either ring. What lies between them stays.",
  high: "Drag the ring. What lies inside it goes.",
};

interface Follower {
  readonly root: HTMLElement;
  update(): void;
}

/** A slider for a value that the handles also change. It is left alone while it is in use. */
function follower(
  desc: Omit<Parameters<typeof slider>[0], "value">,
  read: () => number,
  write: (value: number) => void,
): Follower {
  let shown = read();
  const control = slider({ ...desc, value: shown }, (value) => {
    write((shown = value));
  });
  const update = () => {
    if (shown !== read()) control.set((shown = read()));
  };
  return { root: control.root, update };
}

function edgeSlider(filters: Filters, edge: Edge, label: string): HTMLElement {
  const hint = "The wavelength, in pixels, of which half is kept";
  const control = follower(
    { label, hint, ...WAVELENGTHS, step: 0.1, logarithmic: true },
    () => filters.wavelengths[edge],
    (pixels) => {
      filters.setWavelength(edge, pixels);
    },
  );
  filters.onChange(() => {
    control.root.hidden = !filters.edges.includes(edge);
    control.update();
  });
  return control.root;
}

export function passSection(filters: Filters): HTMLElement {
  const pass = segments<Pass>(
    {
      label: "Waves to pass",
      value: filters.pass,
      options: [
        ["all", "All"],
        ["low", "Low-pass"],
        ["band", "Band"],
        ["high", "High-pass"],
      ],
    },
    (value) => {
      filters.change(() => (filters.pass = value));
    },
  );
  const meaning = element("p", { class: "muted" });
  filters.onChange(() => {
    setText(meaning, MEANINGS[filters.pass]);
  });
  return section(
    "Filter",
    pass.root,
    edgeSlider(filters, "finest", "Finest wave"),
    edgeSlider(filters, "coarsest", "Coarsest wave"),
    meaning,
  );
}

/** The sliders reach to the rim of a spectrum of this size. */
function notchSliders(filters: Filters, notch: Notch, width: number, height: number): Follower[] {
  const hint = "Whole waves in the picture";
  const along = (axis: 0 | 1, label: string, side: number) =>
    follower(
      { label, hint, low: -(side >> 1), high: side >> 1, step: 1 },
      () => notch.at[axis],
      (waves) => {
        filters.change(() => (notch.at = axis === 0 ? [waves, notch.at[1]] : [notch.at[0], waves]));
      },
    );
  const radius = follower(
    { label: "Radius", ...RADII, step: 0.5 },
    () => notch.radius,
    (bins) => {
      filters.change(() => (notch.radius = bins));
    },
  );
  return [along(0, "Waves across", width), along(1, "Waves down", height), radius];
}

export function notchSection(viewer: Viewer): HTMLElement {
  const { filters } = viewer;
  const add = button({ label: "Add a notch", icon: Plus }, () => {
    const { width, height } = viewer.frame;
    filters.addNotch([
      Math.round(width / 6),
      Math.round((height / 24) * ((filters.notches.length % 12) - 4)),
    ]);
  });
  const next = button({ label: "Next", hint: "Choose the next notch" }, () => {
    const { notches, chosen } = filters;
    filters.change(
      () => (filters.chosen = notches[(chosen ? notches.indexOf(chosen) + 1 : 0) % notches.length]),
    );
  });
  const remove = button({ label: "Remove the notch", icon: Trash2, look: "icon" }, () => {
    filters.removeNotch();
    if (!filters.chosen) add.focus();
  });
  const hint = element(
    "p",
    { class: "muted" },
    "Stripes in a picture are a pair of bright spots in its spectrum. A notch on either takes them out.",
  );
  const body = element("div", { class: "stack" });

  let built: { notch: Notch | undefined; size: string } | undefined;
  let sliders: Follower[] = [];
  const update = () => {
    const { chosen: notch, notches } = filters;
    const { width, height } = viewer.frame;
    const size = `${width} ${height}`;
    if (!built || built.notch !== notch || built.size !== size) {
      built = { notch, size };
      sliders = notch ? notchSliders(filters, notch, width, height) : [];
      body.replaceChildren(...(notch ? sliders.map(({ root }) => root) : [hint]));
    }
    for (const control of sliders) control.update();
    next.hidden = notches.length < 2;
    remove.disabled = !notch;
  };
  filters.onChange(update);
  viewer.onDraw(update);
  return section("Notches", row(add, next, remove), body);
}

export function maskSection(filters: Filters, tools: Tools): HTMLElement {
  const paint = button({ label: "Paint a mask", icon: Brush }, () => {
    tools.pick("paint");
  });
  const undo = button({ label: "Undo the last stroke", icon: Undo2, look: "icon" }, () => {
    filters.undo();
  });
  const clear = button({ label: "Clear the mask", icon: Trash2, look: "icon" }, () => {
    filters.clearMask();
  });
  const brush = slider(
    { label: "Brush radius", low: 1, high: 100, step: 1, value: tools.brushRadius },
    (radius) => (tools.brushRadius = radius),
  );
  const keep = toggle({ label: "Keep only what is painted", value: filters.keepPainted }, (on) => {
    filters.change(() => (filters.keepPainted = on));
  });
  filters.onChange(() => {
    undo.disabled = !filters.canUndo;
    clear.disabled = !filters.isPainted;
  });
  return section("Mask", row(paint, undo, clear), brush.root, keep.root);
}
