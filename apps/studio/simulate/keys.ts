/* Keyboard shortcuts. */
import { dialog, shortcutTable } from "../shared/controls.ts";
import { belongsToControl } from "../shared/dom.ts";
import { attempt } from "../shared/notice.ts";

/** Its key, as `KeyboardEvent.key` in lower case or "space"; what it does; and the doing. */
export type Shortcut = readonly [key: string, meaning: string, act: () => unknown];

const ON_THE_PICTURE = [
  ["← ↑ → ↓", "Pan or orbit, while the picture has the focus"],
  ["+ − 0", "Zoom in, zoom out, fit"],
  ["Enter", "Paint or erase in the middle of the picture"],
] as const;

/** Gives a function that lists them. */
export function followKeys(shortcuts: readonly Shortcut[]): () => void {
  const help = () => {
    const capital = (key: string) => key.replace(/^./, (first) => first.toUpperCase());
    const rows = shortcuts.map(([key, meaning]) => [capital(key), meaning] as const);
    dialog("Keys", shortcutTable([...rows, ...ON_THE_PICTURE]));
  };
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    const pressed = event.key === " " ? "space" : event.key.toLowerCase();
    const act = pressed === "?" ? help : shortcuts.find(([key]) => key === pressed)?.[2];
    if (!act) return;
    event.preventDefault();
    void attempt(act);
  });
  return help;
}
