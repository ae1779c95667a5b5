/* What stands around every page: the header, a stage, and a panel beside or below it. */
import "./style.css";

import { AudioWaveform, ChartColumnIncreasing, MonitorOff, Orbit, Paintbrush } from "lucide";

import { messageOf, Failure, Status } from "../../../src/base/web/status.ts";
import { element, icon } from "./dom.ts";
import logo from "./logo.svg";

const PAGES = [
  ["Simulate", "index.html", Orbit],
  ["Spectrum", "spectrum.html", AudioWaveform],
  ["Sort", "sort.html", ChartColumnIncreasing],
  ["Paint", "paint.html", Paintbrush],
] as const;

type PageName = (typeof PAGES)[number][0];

export interface Shell {
  /** At the right of the header. */
  readonly actions: HTMLElement;
  readonly stage: HTMLElement;
  readonly panel: HTMLElement;
}

function header(current: PageName, actions: HTMLElement): HTMLElement {
  const links = PAGES.map(([name, href, shape]) =>
    element(
      "a",
      { href, "aria-label": name, "aria-current": name === current && "page" },
      icon(shape),
      element("span", {}, name),
    ),
  );
  return element(
    "header",
    { class: "top" },
    element("h1", {}, element("img", { src: logo, alt: "" }), element("span", {}, "Orrery")),
    element("nav", { "aria-label": "Tools" }, ...links),
    actions,
  );
}

function apology(problem: unknown): HTMLElement {
  const noGpu = problem instanceof Failure && problem.status === Status.gpu;
  return element(
    "div",
    { class: "empty", role: "alert" },
    icon(MonitorOff),
    element("h2", {}, noGpu ? "Orrery needs WebGPU" : "This page could not start"),
    element("p", {}, `The cause: ${messageOf(problem)}.`),
    element(
      "p",
      {},
      noGpu
        ? "Open it over HTTPS in a current Chrome, Edge, Firefox or Safari, with graphics acceleration on."
        : "Reload to try again.",
    ),
  );
}

/** Lays the page out and starts it. If that fails, the cause takes the page's place. */
export function startPage(
  name: PageName,
  start: (shell: Shell) => Promise<void>,
  { embedded = false } = {},
): void {
  const shell: Shell = {
    actions: element("div", { class: "actions" }),
    stage: element("section", { class: "stage", "aria-label": "View" }),
    panel: element("aside", { class: "panel", "aria-label": "Controls" }),
  };
  const main = element("main", {}, shell.stage, shell.panel);
  document.body.classList.toggle("embedded", embedded);
  document.body.replaceChildren(...(embedded ? [] : [header(name, shell.actions)]), main);
  start(shell).then(
    () => (document.body.dataset.ready = ""),
    (problem: unknown) => {
      shell.actions.replaceChildren();
      main.replaceWith(apology(problem));
    },
  );
}
