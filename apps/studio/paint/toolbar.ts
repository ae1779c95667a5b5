/* The buttons that choose a tool. Tab stops at one of them, and the arrows go through the rest. */
import { element } from "../shared/dom.ts";
import { TOOL_GROUPS, TOOLS } from "./tools.ts";
import type { Workbench } from "./workbench.ts";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function toolbar({ kit, commands }: Workbench): HTMLElement {
  const buttons = new Map(
    TOOLS.map((tool) => {
      const { name, icon, key } = tool;
      const command = { label: name, icon, keys: [key], run: () => (kit.tool = tool) };
      commands.add("Tools", [command]);
      return [tool, commands.button(command, "icon")];
    }),
  );
  const root = element(
    "div",
    { class: "tools", role: "toolbar", "aria-label": "Drawing tools" },
    ...TOOL_GROUPS.map((group) => element("div", {}, ...group.map((tool) => buttons.get(tool)))),
  );
  root.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    const tool = step && TOOLS.at((TOOLS.indexOf(kit.tool) + step) % TOOLS.length);
    if (!tool) return;
    event.preventDefault();
    kit.tool = tool;
    buttons.get(tool)?.focus();
  });
  kit.onChange(() => {
    for (const [tool, made] of buttons) {
      made.setAttribute("aria-pressed", String(tool === kit.tool));
      made.tabIndex = tool === kit.tool ? 0 : -1;
    }
  });
  return root;
}
