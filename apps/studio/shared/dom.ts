/* Builds elements. Strings always become text, so a name from a file or a link is never markup. */
import { createElement, type IconNode } from "lucide";

export type Child = Node | string | false | undefined;
type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

/** An attribute that is false or undefined is left out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: readonly Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== false && value !== undefined)
      made.setAttribute(name, value === true ? "" : String(value));
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function icon(shape: IconNode): SVGElement {
  return createElement(shape, { class: "icon", "aria-hidden": "true" });
}

/** Spares the browser a layout when nothing changed, as in most frames. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Is this key meant for the control that has the focus, and so no shortcut? */
export function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest("dialog, select, textarea") || target.isContentEditable) return true;
  const activates = key === " " || key === "Enter";
  if (!(target instanceof HTMLInputElement))
    return activates && target.matches("button, a, summary");
  if (!["range", "checkbox", "radio", "color"].includes(target.type)) return true;
  return activates || /^(Arrow|Page|Home|End)/.test(key);
}
