/* The controls of every page: the browser's own, labelled, so that keys and screen readers work. */
import { type IconNode, X } from "lucide";

import { type Child, element, icon } from "./dom.ts";
import { attempt } from "./notice.ts";

type Handler<Value> = (value: Value) => unknown;

/** `set` shows a value without calling the handler. */
export interface Control<Value> {
  readonly root: HTMLElement;
  set(value: Value): void;
}

interface Labelled {
  readonly label: string;
  readonly hint?: string | undefined;
}

interface ButtonDesc extends Labelled {
  readonly icon?: IconNode;
  /** "icon" shows no words. */
  readonly look?: "icon" | "primary";
  readonly id?: string;
}

/** What a handler throws, or rejects with, is shown as a notice. */
export function button(desc: ButtonDesc, onPress: () => unknown): HTMLButtonElement {
  const bare = desc.look === "icon";
  const made = element(
    "button",
    {
      type: "button",
      id: desc.id,
      class: desc.look,
      title: desc.hint ?? (bare && desc.label),
      "aria-label": bare && desc.label,
    },
    desc.icon && icon(desc.icon),
    !bare && element("span", {}, desc.label),
  );
  made.addEventListener("click", () => void attempt(onPress));
  return made;
}

function field({ label, hint }: Labelled, kind: string, ...inputs: readonly Child[]): HTMLElement {
  return element(
    "label",
    { class: `field ${kind}`, title: hint },
    element("span", {}, label),
    ...inputs,
  );
}

interface SliderDesc extends Labelled {
  readonly low: number;
  readonly high: number;
  readonly step: number;
  readonly value: number;
  /** Each notch multiplies. `low` must be above 0. */
  readonly logarithmic?: boolean;
  /** Calls the handler when a drag ends, and not during it. */
  readonly lazy?: boolean;
}

/** A slider, with a box for an exact number. */
export function slider(desc: SliderDesc, onChange: Handler<number>): Control<number> {
  const { label, low, high, step, logarithmic = false } = desc;
  const NOTCHES = 200;
  const notchOf = (value: number) =>
    logarithmic ? (NOTCHES * Math.log(value / low)) / Math.log(high / low) : value;
  const valueOf = (notch: number) => {
    if (!logarithmic) return notch;
    const rough = Number((low * (high / low) ** (notch / NOTCHES)).toPrecision(3));
    return Math.min(high, Math.max(low, Number((Math.round(rough / step) * step).toPrecision(12))));
  };
  const range = element("input", {
    type: "range",
    "aria-label": label,
    ...(logarithmic ? { min: 0, max: NOTCHES } : { min: low, max: high, step }),
  });
  const box = element("input", {
    type: "number",
    min: low,
    max: high,
    step: "any",
    "aria-label": `${label}, exactly`,
  });
  let current = desc.value;
  const showInBox = (value: number) => {
    box.value = String(value);
    range.setAttribute("aria-valuetext", box.value);
    const share =
      (range.valueAsNumber - Number(range.min)) / (Number(range.max) - Number(range.min));
    range.style.setProperty("--share", `${100 * share}%`);
  };
  const set = (value: number) => {
    range.value = String(notchOf((current = value)));
    showInBox(value);
  };
  range.addEventListener("input", () => {
    showInBox((current = valueOf(range.valueAsNumber)));
  });
  range.addEventListener(
    desc.lazy ? "change" : "input",
    () => void attempt(() => onChange(current)),
  );
  box.addEventListener("change", () => {
    const typed = box.valueAsNumber;
    set(Number.isFinite(typed) ? Math.min(high, Math.max(low, typed)) : current);
    if (Number.isFinite(typed)) void attempt(() => onChange(current));
  });
  set(current);
  const root = element(
    "div",
    { class: "field slider", title: desc.hint },
    element("span", {}, label),
    range,
    box,
  );
  return { root, set };
}

/** Each option is its value and its words. */
type Options<Value> = readonly (readonly [Value, string])[];

export function choice<Value extends string>(
  desc: Labelled & { readonly options: Options<Value>; readonly value: Value },
  onChange: Handler<Value>,
): Control<Value> {
  const list = element(
    "select",
    { "aria-label": desc.label },
    ...desc.options.map(([value, words]) => element("option", { value }, words)),
  );
  list.value = desc.value;
  list.addEventListener("change", () => void attempt(() => onChange(list.value as Value)));
  return { root: field(desc, "choice", list), set: (value) => void (list.value = value) };
}

let groupsMade = 0;

/** A few options side by side. Those with an icon show only that. */
export function segments<Value extends string>(
  desc: Labelled & {
    readonly options: readonly (readonly [Value, string, IconNode?])[];
    readonly value: Value;
  },
  onChange: Handler<Value>,
): Control<Value> {
  const name = `segments-${++groupsMade}`;
  const root = element("div", { class: "segments", role: "radiogroup", "aria-label": desc.label });
  const inputs = desc.options.map(([value, words, shape]) => {
    const input = element("input", {
      type: "radio",
      name,
      value,
      "aria-label": words,
      checked: value === desc.value,
    });
    input.addEventListener("change", () => void attempt(() => onChange(value)));
    root.append(element("label", { title: shape && words }, input, shape ? icon(shape) : words));
    return input;
  });
  const set = (value: Value) => {
    for (const input of inputs) input.checked = input.value === value;
  };
  return { root, set };
}

export function toggle(
  desc: Labelled & { readonly value: boolean },
  onChange: Handler<boolean>,
): Control<boolean> {
  const input = element("input", { type: "checkbox", role: "switch", checked: desc.value });
  input.addEventListener("change", () => void attempt(() => onChange(input.checked)));
  return { root: field(desc, "toggle", input), set: (value) => void (input.checked = value) };
}

/** The handler is called on Enter, or on leaving the box. A colour is "#rrggbb". */
export function entry(
  desc: Labelled & { readonly value: string; readonly type?: "text" | "color" },
  onChange: Handler<string>,
): Control<string> {
  const { type = "text", value } = desc;
  const input = element("input", { type, value, spellcheck: "false", autocapitalize: "off" });
  input.addEventListener(
    type === "color" ? "input" : "change",
    () => void attempt(() => onChange(input.value)),
  );
  return { root: field(desc, "entry", input), set: (text) => void (input.value = text) };
}

/** A part of the panel that folds away. */
export function section(title: string, ...children: readonly Child[]): HTMLDetailsElement {
  return element(
    "details",
    { class: "section", open: true },
    element("summary", {}, title),
    element("div", { class: "stack" }, ...children),
  );
}

export function row(...children: readonly Child[]): HTMLElement {
  return element("div", { class: "row" }, ...children);
}

/** Opens at once, and removes itself when closed. */
export function dialog(title: string, ...children: readonly Child[]): HTMLDialogElement {
  const made = element("dialog", { "aria-label": title });
  const close = () => {
    made.close();
  };
  made.append(
    element(
      "header",
      {},
      element("h2", {}, title),
      button({ label: "Close", icon: X, look: "icon" }, close),
    ),
    element("div", { class: "stack" }, ...children),
  );
  made.addEventListener("close", () => {
    made.remove();
  });
  document.body.append(made);
  made.showModal();
  return made;
}

/** Each row is some keys, with blanks between, and what they do. */
export function shortcutTable(rows: readonly (readonly [string, string])[]): HTMLElement {
  const cells = rows.flatMap(([keys, meaning]) => [
    element("dt", {}, ...keys.split(" ").map((key) => element("kbd", {}, key))),
    element("dd", {}, meaning),
  ]);
  return element("dl", { class: "shortcuts" }, ...cells);
}
