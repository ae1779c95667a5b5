/* The box for an expression, with examples, and what came of it. */
import { CornerDownLeft, X } from "lucide";

import { button, section } from "../shared/controls.ts";
import { element, setText } from "../shared/dom.ts";
import { messageOf } from "../shared/engine.ts";
import type { Frame } from "./calls.ts";
import type { Viewer } from "./viewer.ts";

const EXAMPLES = [
  ["Stripes", "0.7*a + 0.15 + 0.14*sin(2*pi*(40*x/w + 24*y/h))"],
  ["Negative", "1 - a"],
  ["Threshold", "g > mean(g)"],
  ["Soft edges", "a * sin(pi*x/w) * sin(pi*y/h)"],
  ["Aperture", "hypot(x - w/2, y - h/2) < 12"],
  ["Zone plate", "cos(pi * hypot(x - w/2, y - h/2)**2 / (2*w))"],
  ["Mean", "mean(a)"],
] as const;

const LEGEND = "a is the picture, from 0 to 1, and r, g and b its colours; x and y run to w and h.";

function describe({ numbers, levels }: Frame): string {
  if (numbers?.length === 1) return `= ${numbers.join()}`;
  if (numbers)
    return `= ${numbers.map((value, i) => `${value} ${["red", "green", "blue"][i] ?? ""}`).join(", ")}`;
  const short = (value: number) => Number(value.toPrecision(4));
  const isStretched = levels && (levels.black < 0 || levels.white > 1);
  return isStretched ? `Black is ${short(levels.black)} and white is ${short(levels.white)}.` : "";
}

export function calcSection(viewer: Viewer): HTMLElement {
  const box = element("input", {
    type: "text",
    "aria-label": "Expression",
    "aria-describedby": "calc-fault calc-legend",
    placeholder: "sin(x / 3) * a",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    enterkeyhint: "go",
  });
  const fault = element("p", { id: "calc-fault", role: "alert", hidden: true });
  // On a video it changes with every frame, which is too often to be read aloud.
  const answer = element("output", { id: "calc-answer", "aria-live": "off", hidden: true });
  const showFault = (text: string) => {
    fault.textContent = text;
    fault.hidden = !text;
    box.ariaInvalid = String(!fault.hidden);
  };
  const run = async (text: string) => {
    box.value = text;
    try {
      await viewer.calculate(text.trim());
      showFault("");
    } catch (problem) {
      showFault(messageOf(problem));
    }
  };
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") void run(box.value);
  });
  viewer.onDraw(() => {
    setText(answer, describe(viewer.frame));
    answer.hidden = !answer.textContent;
  });
  return section(
    "Calc",
    element(
      "div",
      { class: "formula" },
      box,
      button({ label: "Calculate", icon: CornerDownLeft, look: "icon" }, () => run(box.value)),
      button({ label: "Clear the expression", icon: X, look: "icon" }, () => run("")),
    ),
    fault,
    answer,
    element("p", { id: "calc-legend", class: "muted" }, LEGEND),
    element(
      "div",
      { class: "examples", role: "group", "aria-label": "Examples" },
      ...EXAMPLES.map(([label, text]) => button({ label, hint: text }, () => run(text))),
    ),
  );
}
