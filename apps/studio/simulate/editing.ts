/* Opens and closes the editor, which is large, and so is fetched only when asked for. */
import { Code } from "lucide";

import { button } from "../shared/controls.ts";
import type { Editor } from "./editor.ts";
import type { Viewer } from "./viewer.ts";

export class Editing {
  readonly button = button({ label: "Edit", icon: Code }, () => this.show(!this.isOpen));
  readonly #viewer: Viewer;
  readonly #place: (editor: HTMLElement) => void;
  #editor: Promise<Editor> | undefined;
  isOpen = false;
  onToggle: (() => void) | undefined;

  constructor(viewer: Viewer, place: (editor: HTMLElement) => void) {
    this.#viewer = viewer;
    this.#place = place;
    this.button.disabled = true;
    viewer.on("run", ({ model }) => {
      this.button.disabled = model.source === undefined;
      this.button.title = model.source
        ? "Edit the model's file"
        : "An automaton has a rule, and no file";
      if (this.button.disabled) void this.show(false);
    });
  }

  async show(open: boolean): Promise<void> {
    if (open === this.isOpen || (open && this.button.disabled)) return;
    const editor = await (this.#editor ??= this.#load());
    this.isOpen = open;
    this.button.ariaPressed = String(open);
    editor.root.hidden = !open;
    (open ? editor : this.button).focus();
    this.onToggle?.();
  }

  async runDraft(): Promise<void> {
    await (await this.#editor)?.runDraft();
  }

  async #load(): Promise<Editor> {
    try {
      const { Editor } = await import("./editor.ts");
      const editor = new Editor(this.#viewer, () => void this.show(false));
      this.#place(editor.root);
      return editor;
    } catch (cause) {
      this.#editor = undefined;
      throw new Error("The editor could not be fetched. Check the connection.", { cause });
    }
  }
}
