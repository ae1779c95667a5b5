/* The colour in hand: a picker, its digits, a spare, a palette and those lately used. */
import "vanilla-colorful/hex-alpha-color-picker.js";

import { button, row, section } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { note } from "../shared/notice.ts";
import { alphaOf, type Kit, parseColour, withAlpha } from "./kit.ts";
import type { Workbench } from "./workbench.ts";

const PALETTE = [
  "000000 4a4f5c 9aa1b0 ffffff 7a1f2b e5383b f77f00 ffd23f 2f9e44 15aabf 1c64d9 7b3fe4",
  "1d2b53 5c3d2e b5835a f6e7cb f06595 ffb3b8 ffc078 fff3a3 a9e34b 96f2d7 8ecbff d0bfff",
].flatMap((line) => line.split(" ").map((digits) => `#${digits}ff`));

/** Opaque colours go without their last two digits. */
function shortly(colour: string): string {
  return alphaOf(colour) === 255 ? colour.slice(0, 7) : colour;
}

export function paintWith(target: HTMLElement, colour: string): void {
  target.classList.add("swatch");
  target.style.setProperty("--colour", colour);
}

function swatches(kit: Kit, colours: readonly string[]): HTMLElement[] {
  return colours.map((colour) => {
    const made = button({ label: shortly(colour), look: "icon" }, () => (kit.colour = colour));
    paintWith(made, colour);
    return made;
  });
}

function digitsBox(kit: Kit): HTMLElement {
  const box = element("input", {
    type: "text",
    class: "digits",
    "aria-label": "Colour, in hexadecimal",
    spellcheck: "false",
    autocapitalize: "off",
  });
  box.addEventListener("change", () => {
    const typed = parseColour(box.value);
    if (!typed) note(`“${box.value}” is no colour. Write one as #RRGGBB or #RRGGBBAA.`);
    kit.colour = typed ?? kit.colour;
  });
  kit.onChange(() => (box.value = shortly(kit.colour)));
  return box;
}

function alphaBox(kit: Kit): HTMLElement {
  const box = element("input", { type: "number", min: 0, max: 100, "aria-label": "Alpha" });
  box.addEventListener("change", () => {
    const share = Math.min(100, Math.max(0, box.valueAsNumber)) / 100;
    kit.colour = Number.isNaN(share) ? kit.colour : withAlpha(kit.colour, 255 * share);
  });
  kit.onChange(() => (box.valueAsNumber = Math.round(alphaOf(kit.colour) / 2.55)));
  return element("label", { class: "unit", title: "Alpha" }, box, "%");
}

export function colourPanel({ kit, commands }: Workbench): HTMLElement {
  const picker = element("hex-alpha-color-picker");
  picker.addEventListener("color-changed", () => {
    kit.colour = parseColour(picker.color) ?? kit.colour;
  });
  const swap = {
    label: "Swap with the spare colour",
    keys: ["X"],
    run() {
      kit.swapColours();
    },
  };
  commands.add("Painting", [swap]);
  const [current, spare] = [element("span"), commands.button(swap, "icon")];
  const group = (label: string) =>
    element("div", { class: "swatches", role: "group", "aria-label": label });
  const [palette, recent] = [group("Palette"), group("Recent colours")];
  palette.append(...swatches(kit, PALETTE));

  let listed: readonly string[] | undefined;
  kit.onChange(() => {
    picker.color = kit.colour;
    paintWith(current, kit.colour);
    paintWith(spare, kit.spare);
    if (listed !== kit.recent) recent.replaceChildren(...swatches(kit, (listed = kit.recent)));
  });
  const pair = element("div", { class: "pair" }, spare, current);
  return section("Colour", picker, row(pair, digitsBox(kit), alphaBox(kit)), palette, recent);
}
