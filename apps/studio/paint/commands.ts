/* Things to do, each of which may have a button, a shortcut and a line in the help. */
import type { IconNode } from "lucide";

import { button, dialog, shortcutTable } from "../shared/controls.ts";
import { belongsToControl, element } from "../shared/dom.ts";
import { attempt } from "../shared/notice.ts";
import type { Drawing } from "./drawing.ts";
import type { Edit } from "./edits.ts";

interface Named {
  readonly label: string;
  readonly icon?: IconNode;
  /** Such as "Ctrl+Shift+Z". The first is the one that is shown. */
  readonly keys?: readonly string[];
  readonly enabled?: () => boolean;
}

/** `run` is called at once, and `edit` in its turn, when the drawing's state is up to date. */
export type Command = Named &
  ({ readonly run: () => unknown } | { readonly edit: () => Edit | undefined });

type HelpRow = readonly [keys: string, meaning: string];

const CONTROL_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

/** Shift counts only where it does not change the character, as it makes "?" of "/". */
function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isForeign = key > "\u007f" && code.startsWith("Key");
  const name = isForeign ? code.slice(3) : key.length === 1 ? key.toUpperCase() : key;
  const shifts = shiftKey && /^[A-Z]/.test(name);
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shifts && "Shift", name]
    .filter(Boolean)
    .join("+");
}

function isShortcut(event: KeyboardEvent): boolean {
  const { target, ctrlKey, metaKey, key } = event;
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return false;
  if (!ctrlKey && !metaKey) return !belongsToControl(event);
  if (key === "c" && getSelection()?.isCollapsed === false) return false;
  const isTyping = target instanceof HTMLInputElement && ["text", "number"].includes(target.type);
  return !isTyping || ["s", "o", "e"].includes(key);
}

export class Commands {
  readonly #drawing: Drawing;
  readonly #byChord = new Map<string, Command>();
  readonly #buttons: (readonly [HTMLButtonElement, Command])[] = [];
  readonly #help = new Map<string, HelpRow[]>();

  constructor(drawing: Drawing) {
    this.#drawing = drawing;
    drawing.onChange(() => {
      for (const [made, command] of this.#buttons) made.disabled = command.enabled?.() === false;
    });
    const onKey = (event: KeyboardEvent) => {
      const command = this.#byChord.get(chordOf(event));
      if (!command || !isShortcut(event)) return;
      event.preventDefault();
      void attempt(() => this.#run(command));
    };
    // Ahead of the screen, which has keys of its own to zoom.
    document.addEventListener("keydown", onKey, { capture: true });
  }

  /** Gives them their keys, and lists those under a heading of the help. */
  add(heading: string, commands: readonly Command[]): void {
    for (const command of commands) {
      const { keys = [], label } = command;
      for (const chord of keys) this.#byChord.set(chord, command);
      if (keys[0]) this.describe(heading, [[keys[0].replace(/\+(?=.)/g, " "), label]]);
    }
  }

  /** Lists what is handled elsewhere. */
  describe(heading: string, rows: readonly HelpRow[]): void {
    this.#help.set(heading, [...(this.#help.get(heading) ?? []), ...rows]);
  }

  button(command: Command, look?: "icon" | "primary"): HTMLButtonElement {
    const { label, icon, keys: [chord] = [] } = command;
    const hint = chord && `${label} (${chord.replace("Ctrl", CONTROL_KEY)})`;
    const made = button({ label, hint, ...(icon && { icon }), ...(look && { look }) }, () =>
      this.#run(command),
    );
    if (chord) made.setAttribute("aria-keyshortcuts", chord.replace("Ctrl", "Control"));
    made.disabled = command.enabled !== undefined;
    if (command.enabled) this.#buttons.push([made, command]);
    return made;
  }

  showHelp(): void {
    const parts = [...this.#help].map(([heading, rows]) =>
      element(
        "section",
        {},
        element("h3", {}, heading),
        shortcutTable(rows.map(([keys, meaning]) => [keys.replace("Ctrl", CONTROL_KEY), meaning])),
      ),
    );
    dialog("Shortcuts", element("div", { class: "columns" }, ...parts)).classList.add("wide");
  }

  #run(command: Command): unknown {
    const drawing = this.#drawing;
    if (drawing.busy || drawing.state.layers.length === 0) return undefined;
    if ("run" in command) return command.run();
    return drawing.act(() => {
      const edit = command.enabled?.() === false ? undefined : command.edit();
      return edit ? [edit] : [];
    });
  }
}
