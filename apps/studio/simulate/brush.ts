/* What a pointer does on the picture: move the camera, or paint into the running model. */
import { Eraser, Hand, Paintbrush } from "lucide";

import { choice, type Control, entry, section, segments, slider } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { followGestures, type Stroke } from "../shared/gestures.ts";
import { attempt } from "../shared/notice.ts";
import type { Field, Line } from "./library.ts";
import { type Part, wordsOf } from "./part.ts";
import type { Run } from "./run.ts";
import type { Viewer } from "./viewer.ts";

type Tool = "move" | "paint" | "erase";

const TOOLS = [
  ["move", "Move", Hand],
  ["paint", "Paint", Paintbrush],
  ["erase", "Erase", Eraser],
] as const;

export class Brush {
  /** Stands over the picture. */
  readonly tools: Control<Tool>;
  readonly #viewer: Viewer;
  #tool: Tool = "move";
  #field = "";
  #value = 1;
  /** Across, in points of the screen. */
  #size = 12;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.tools = segments({ label: "Tool", options: TOOLS, value: "move" }, (tool) => {
      this.take(tool);
    });
    this.tools.root.classList.add("tools");
    this.tools.root.hidden = true;
    viewer.on(["run", "change"], ({ model }) => {
      this.tools.root.hidden = viewer.solid || model.fields.length === 0;
      this.take(this.#tool);
    });
    this.#listen();
  }

  take(tool: Tool): void {
    this.#tool = this.tools.root.hidden ? "move" : tool;
    this.tools.set(this.#tool);
    this.#viewer.screen.canvas.dataset.tool = this.#tool;
  }

  /** Its section of the panel. */
  settings({ model: { fields } }: Run): Part | undefined {
    const first = fields.find(({ name }) => name === "walls") ?? fields[0];
    if (!first) return undefined;
    const value = entry({ label: "Value", hint: "what the brush paints", value: "" }, (text) => {
      const typed = text.trim() === "" ? NaN : Number(text);
      if (Number.isFinite(typed)) this.#value = typed;
      value.set(String(this.#value));
      if (!Number.isFinite(typed)) throw new Error(`The brush paints a number, not “${text}”.`);
    });
    const choose = ({ name, usual }: Field) => {
      [this.#field, this.#value] = [name, usual];
      value.set(String(usual));
    };
    choose(first);
    const options = fields.map(({ name }) => [name, wordsOf(name)] as const);
    const field = choice({ label: "Field", options, value: first.name }, (chosen) => {
      choose(fields.find(({ name }) => name === chosen) ?? first);
      this.take("paint");
    });
    const sizes = { low: 1, high: 100, step: 1, value: this.#size };
    const size = slider({ label: "Size", ...sizes }, (points) => (this.#size = points));
    const advice = element("p", { class: "muted advice" }, "Choose Slice to paint on one layer.");
    const root = section("Brush", fields.length > 1 && field.root, value.root, size.root, advice);
    return {
      root,
      refresh: ({ model }) => {
        advice.hidden = !this.#viewer.solid;
        root.hidden = this.#viewer.solid && model.size.length < 3;
      },
    };
  }

  #dab(line: Line): void {
    const { screen } = this.#viewer;
    const radius = ((this.#size / 2) * screen.width) / screen.canvas.clientWidth;
    const value = this.#tool === "erase" ? 0 : this.#value;
    void attempt(() => this.#viewer.dab(this.#field, value, radius, line));
  }

  /** A finger paints only once it moves or lifts, as it may be the first of a pinch. */
  #stroke(x: number, y: number, { pointerType }: PointerEvent): Stroke {
    let painted = false;
    const move = (toX: number, toY: number) => {
      this.#dab([x, y, toX, toY]);
      [x, y, painted] = [toX, toY, true];
    };
    if (pointerType !== "touch") move(x, y);
    const end = (cancelled: boolean) => {
      if (!painted && !cancelled) move(x, y);
    };
    return { move, end };
  }

  #listen(): void {
    const viewer = this.#viewer;
    const { screen } = viewer;
    followGestures(screen, {
      drag: (dx, dy, alternate) =>
        void attempt(() => viewer.move(viewer.solid && !alternate, [dx, dy])),
      zoom: (factor, x, y) => void attempt(() => viewer.move(false, [0, 0], factor, [x, y])),
      fit: () => void attempt(() => viewer.look({ aim: undefined })),
      press: (x, y, event) =>
        this.#tool === "move" || event.shiftKey ? undefined : this.#stroke(x, y, event),
    });
    screen.canvas.addEventListener("keydown", ({ key }) => {
      const [x, y] = [screen.width / 2, screen.height / 2];
      if (key === "Enter" && this.#tool !== "move") this.#dab([x, y, x, y]);
    });
  }
}
