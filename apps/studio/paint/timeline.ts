/* The frames: their strip, what can be done to them, onion skin and playback. */
import { ArrowLeft, ArrowRight, Copy, Layers2, Pause, Play, Plus, Trash2 } from "lucide";

import { element, icon, setText } from "../shared/dom.ts";
import { attempt } from "../shared/notice.ts";
import type { Command } from "./commands.ts";
import type { Drawing } from "./drawing.ts";
import type { Edit } from "./edits.ts";
import { send } from "./handling.ts";
import { playback } from "./playback.ts";
import { reorderable } from "./reorder.ts";
import type { Thumbnails } from "./thumbnails.ts";
import type { Workbench } from "./workbench.ts";

const LONGEST_MILLISECONDS = 655_350;
const MOST_ONION_FRAMES = 16;

/** A box for a whole number, between words. What is typed is brought within its range. */
function numberField(
  desc: { label: string; before?: string; after?: string; low: number; high: number },
  current: () => number,
  onChange: (value: number) => void,
): { root: HTMLElement; refresh: () => void } {
  const { label, before, after, low, high } = desc;
  const box = element("input", { type: "number", min: low, max: high, "aria-label": label });
  const refresh = () => void (box.valueAsNumber = current());
  box.addEventListener("change", () => {
    const typed = Math.round(box.valueAsNumber);
    if (Number.isNaN(typed)) refresh();
    else onChange((box.valueAsNumber = Math.min(high, Math.max(low, typed))));
  });
  return { root: element("label", { class: "unit", title: label }, before, box, after), refresh };
}

function frameCommands(drawing: Drawing): Command[] {
  const moving = (step: number) => ({
    enabled: () => drawing.state.frame + step in drawing.state.durations,
    edit: (): Edit => ({ op: "move_frame", frame: drawing.state.frame + step }),
  });
  return [
    {
      label: "Add a frame",
      icon: Plus,
      keys: ["F"],
      edit: () => ({ op: "add_frame" }),
    },
    {
      label: "Duplicate the frame",
      icon: Copy,
      keys: ["D"],
      edit: () => ({ op: "duplicate_frame" }),
    },
    { label: "Move the frame earlier", icon: ArrowLeft, keys: ["<"], ...moving(-1) },
    { label: "Move the frame later", icon: ArrowRight, keys: [">"], ...moving(1) },
    {
      label: "Delete the frame",
      icon: Trash2,
      enabled: () => drawing.state.durations.length > 1,
      edit: () => ({ op: "remove_frame" }),
    },
  ];
}

function cellFor(drawing: Drawing, thumbnails: Thumbnails, frame: number): HTMLElement {
  const cell = element(
    "button",
    { type: "button", "aria-label": `Frame ${frame + 1}`, "data-frame": frame, tabindex: -1 },
    thumbnails.make({ frame }),
    element("span", {}, String(frame + 1)),
  );
  cell.addEventListener("click", () => {
    send(drawing, { op: "choose_frame", frame });
  });
  reorderable(cell, {
    where: (across) => (across < 0.5 ? "before" : "after"),
    drop(source, where) {
      const [from, gap] = [Number(source.dataset.frame), frame + (where === "after" ? 1 : 0)];
      const to = gap > from ? gap - 1 : gap;
      if (to !== from)
        send(drawing, { op: "choose_frame", frame: from }, { op: "move_frame", frame: to });
    },
  });
  return cell;
}

function onionControls({ drawing, view, commands }: Workbench): HTMLElement {
  const wanted = { before: 1, after: 1, percent: 30 };
  let isOn = false;
  const show = () => {
    const { before, after, percent } = wanted;
    drawing.onion = { before: isOn ? before : 0, after: isOn ? after : 0, opacity: percent / 100 };
    toggle.setAttribute("aria-pressed", String(isOn));
    for (const field of fields) field.hidden = !isOn;
    view.redraw();
  };
  const command: Command = {
    label: "Onion skin",
    icon: Layers2,
    keys: ["Shift+O"],
    run() {
      isOn = !isOn;
      show();
    },
  };
  commands.add("Frames", [command]);
  const toggle = commands.button(command);
  const range = { low: 0, high: MOST_ONION_FRAMES };
  const fields = (
    [
      ["before", { label: "Frames before", after: "before", ...range }],
      ["after", { label: "Frames after", after: "after", ...range }],
      ["percent", { label: "Strength of the onion skin", after: "%", low: 1, high: 100 }],
    ] as const
  ).map(([name, desc]) => {
    const field = numberField(
      desc,
      () => wanted[name],
      (value) => {
        wanted[name] = value;
        show();
      },
    );
    field.refresh();
    return field.root;
  });
  show();
  return element("div", { class: "onion" }, toggle, ...fields);
}

export function timeline(bench: Workbench, thumbnails: Thumbnails): HTMLElement {
  const { drawing, view, commands } = bench;
  const strip = element("div", { class: "frames", role: "group", "aria-label": "Frames" });
  const counter = element("span", { class: "muted counter" });
  let marked: HTMLElement | undefined;

  const mark = () => {
    const frame = view.playing ?? drawing.state.frame;
    setText(counter, `${frame + 1} of ${drawing.state.durations.length}`);
    const [label, shape] = view.playing === undefined ? ["Play", Play] : ["Stop", Pause];
    if (playButton.ariaLabel !== label) playButton.replaceChildren(icon(shape));
    playButton.ariaLabel = label;
    const cell = strip.children[frame];
    if (cell === marked || !(cell instanceof HTMLElement)) return;
    const hadFocus = marked === document.activeElement;
    if (marked) [marked.ariaCurrent, marked.tabIndex] = [null, -1];
    [cell.ariaCurrent, cell.tabIndex] = ["true", 0];
    if (hadFocus) cell.focus();
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    marked = cell;
  };
  const play: Command = {
    label: "Play",
    icon: Play,
    keys: ["K"],
    enabled: () => drawing.state.durations.length > 1,
    run: playback(bench, mark),
  };
  const playButton = commands.button(play, "icon");
  const step = (by: number): Edit => {
    const count = drawing.state.durations.length;
    return { op: "choose_frame", frame: (drawing.state.frame + by + count) % count };
  };
  strip.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    event.preventDefault();
    void attempt(() => drawing.act(() => [step(event.key === "ArrowLeft" ? -1 : 1)]));
  });
  const edits = frameCommands(drawing);
  commands.add("Frames", [
    play,
    { label: "Previous frame", keys: [","], edit: () => step(-1) },
    { label: "Next frame", keys: ["."], edit: () => step(1) },
    ...edits,
  ]);

  const milliseconds = () => drawing.state.durations[drawing.state.frame] ?? 0;
  const duration = numberField(
    { label: "Duration of the frame", after: "ms", low: 1, high: LONGEST_MILLISECONDS },
    milliseconds,
    (ms) => {
      send(drawing, { op: "set_duration", ms });
    },
  );
  duration.root.classList.add("duration");
  let shown: number | undefined;
  drawing.onChange(() => {
    const count = drawing.state.durations.length;
    for (let extra = strip.childElementCount - count; extra > 0; extra--) strip.lastChild?.remove();
    for (let frame = strip.childElementCount; frame < count; frame++)
      strip.append(cellFor(drawing, thumbnails, frame));
    // Only on a change, so as not to overwrite what is being typed.
    if (shown !== milliseconds()) duration.refresh();
    shown = milliseconds();
    mark();
  });

  const controls = element(
    "div",
    { class: "row" },
    playButton,
    counter,
    ...edits.map((command) => commands.button(command, "icon")),
    duration.root,
    onionControls(bench),
  );
  return element("section", { class: "timeline", "aria-label": "Timeline" }, controls, strip);
}
