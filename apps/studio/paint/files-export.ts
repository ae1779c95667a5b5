/* The dialog that exports a frame or the animation, enlarged or not. */
import { Download } from "lucide";

import { button, dialog, row, segments, slider } from "../shared/controls.ts";
import { element, setText } from "../shared/dom.ts";
import { saveFile } from "../shared/files.ts";
import type { Drawing } from "./drawing.ts";
import type { FileEngine } from "./files-calls.ts";

const MOST_SCALE = 64;

/** A GIF's frame is whole in memory. A PNG's limit is only one of patience. */
const FORMATS = {
  png: { call: "exportPng", mostPixels: 2 ** 30, mostSide: Infinity },
  gif: { call: "exportGif", mostPixels: 2 ** 26, mostSide: 65535 },
} as const;

type Format = keyof typeof FORMATS;

export function showExport(drawing: Drawing, engine: FileEngine, name: string): void {
  const { width, height, durations } = drawing.state;
  let format: Format = "png";
  let scale = 1;

  const outcome = element("p", { class: "muted", role: "status" });
  const describe = () => {
    const [across, down] = [width * scale, height * scale];
    const { mostPixels, mostSide } = FORMATS[format];
    start.disabled = across * down > mostPixels || Math.max(across, down) > mostSide;
    const content =
      format === "png"
        ? "with transparency"
        : `${durations.length} ${durations.length > 1 ? "frames" : "frame"} of 255 colours, in a loop`;
    const size = `${across} × ${down} pixels`;
    setText(
      outcome,
      start.disabled ? `${size} are too many to export here.` : `${size}, ${content}.`,
    );
  };

  const start = button({ label: "Export", icon: Download, look: "primary" }, async () => {
    const fileName = `${name}${scale > 1 ? `-${scale}x` : ""}.${format}`;
    const type = `image/${format}`;
    start.disabled = true;
    setText(outcome, "Exporting…");
    try {
      saveFile(fileName, (await engine.call(FORMATS[format].call, scale)).file, type);
      shown.close();
    } finally {
      describe();
    }
  });
  const options = [
    ["png", "This frame (PNG)"],
    ["gif", "Animation (GIF)"],
  ] as const;
  const formats = segments<Format>({ label: "Format", options, value: format }, (chosen) => {
    format = chosen;
    describe();
  });
  const hint = "Each pixel becomes a square of so many a side";
  const scales = slider(
    { label: "Enlarge", hint, low: 1, high: MOST_SCALE, step: 1, value: scale },
    (chosen) => {
      scales.set((scale = Math.round(chosen)));
      describe();
    },
  );

  describe();
  const shown = dialog("Export", formats.root, scales.root, outcome, row(start));
  shown.classList.add("export");
  start.focus();
}
