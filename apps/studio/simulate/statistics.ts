/* The model's statistics: their values now, and a plot, which is loaded after the first picture. */
import { Download } from "lucide";

import { button, section } from "../shared/controls.ts";
import { element, setText } from "../shared/dom.ts";
import { saveFile } from "../shared/files.ts";
import { attempt } from "../shared/notice.ts";
import { wordsOf } from "./part.ts";
import type { Plot, Series } from "./plot.ts";
import type { Run } from "./run.ts";
import type { Viewer } from "./viewer.ts";

const COLOURS = ["#f2b95c", "#5fd0c5", "#c792ea", "#ff8a80", "#82aaff", "#c3e88d"];
const MILLISECONDS_BETWEEN_DRAWINGS = 200;

const fraction = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });

function spell(value: number | undefined): string {
  if (value === undefined) return "";
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(2);
  return Math.abs(value) < 1e5 ? fraction.format(value) : Math.round(value).toLocaleString("en");
}

function legendRow(series: Series, figure: HTMLElement, onToggle: () => void): HTMLElement {
  const box = element("input", { type: "checkbox", checked: true });
  box.style.color = series.colour;
  box.addEventListener("change", () => {
    series.shown = box.checked;
    onToggle();
  });
  return element("div", {}, element("label", {}, box, wordsOf(series.name)), figure);
}

export function statistics(viewer: Viewer): HTMLElement {
  const box = element("div", { class: "plot", role: "img", "aria-label": "Statistics by step" });
  const legend = element("div", { class: "legend" });
  const saveCsv = () => {
    if (viewer.run) saveFile(`${viewer.run.stem}.csv`, [viewer.run.record.toCsv()], "text/csv");
  };
  const root = section(
    "Statistics",
    box,
    legend,
    button({ label: "Save as CSV", icon: Download }, saveCsv),
  );
  root.hidden = true;
  let series: Series[] = [],
    figures: HTMLElement[] = [];
  let plot: Promise<Plot> | undefined, timer: ReturnType<typeof setTimeout> | undefined;

  const draw = async () => {
    timer = undefined;
    if (!viewer.run || !root.open || root.hidden) return;
    const loaded = await (plot ??= import("./plot.ts").then((module) => new module.Plot(box)));
    const { columns } = viewer.run.record;
    figures.forEach((figure, index) => {
      setText(figure, spell(columns[index + 1]?.at(-1)));
    });
    loaded.draw(series, columns);
  };
  const drawSoon = () => {
    timer ??= setTimeout(() => void attempt(draw), MILLISECONDS_BETWEEN_DRAWINGS);
  };
  const list = ({ model: { statistics: names } }: Run) => {
    root.hidden = names.length === 0;
    if (names.join() === series.map(({ name }) => name).join()) return;
    series = names.map((name, at) => ({
      name,
      colour: COLOURS[at % COLOURS.length] ?? "",
      shown: true,
    }));
    figures = [];
    legend.replaceChildren(
      ...series.map((one, at) => legendRow(one, (figures[at] = element("b")), drawSoon)),
    );
  };
  viewer.on("run", list);
  viewer.on("progress", drawSoon);
  root.addEventListener("toggle", drawSoon);
  return root;
}
