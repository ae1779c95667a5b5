import type { Commands } from "./commands.ts";
import type { Drawing } from "./drawing.ts";
import type { Kit } from "./kit.ts";
import type { Overlay } from "./overlay.ts";
import type { View } from "./view.ts";

/** What the tools and the panels work with. */
export interface Workbench {
  readonly drawing: Drawing;
  readonly view: View;
  readonly overlay: Overlay;
  readonly kit: Kit;
  readonly commands: Commands;
}
