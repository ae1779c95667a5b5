/* A field's spectrum and a sorted chart, drawn beside the world from the memory that it runs in. */
import { X } from "lucide";

import { button } from "../shared/controls.ts";
import { element, setText } from "../shared/dom.ts";
import { complain } from "../shared/notice.ts";
import type { Library } from "./library.ts";
import type { Run } from "./run.ts";
import type { Viewer } from "./viewer.ts";

/** While the run plays, these take their share of the GPU no more often. */
const MILLISECONDS_BETWEEN_DRAWINGS = 60;
/** ORR_CHART_MIN_SIDE, and far below the most. */
const [LEAST_CHART_SIDE, MOST_CHART_SIDE] = [200, 1600];

interface Drawing {
  run: Run;
  canvas: HTMLCanvasElement;
  screen: number;
  subject: string;
  /** It is the first of this subject, or will stay on the screen. */
  careful: boolean;
}

/** `draw` gives the caption. */
function figure(
  viewer: Viewer,
  key: "spectrum" | "chart",
  draw: (drawing: Drawing) => Promise<string>,
): HTMLElement {
  const canvas = element("canvas", { id: key, role: "img", "aria-labelledby": `${key}-caption` });
  const caption = element("span", { id: `${key}-caption` });
  const close = () => viewer.look({ [key]: undefined });
  const closer = button({ label: `Close the ${key}`, icon: X, look: "icon" }, close);
  const root = element(
    "figure",
    { hidden: true },
    element("figcaption", {}, caption, closer),
    canvas,
  );
  const screens = new WeakMap<Library, number>();
  let last: { run: Run; subject: string; time: number } | undefined;

  viewer.on(["run", "change"], () => (root.hidden = viewer.view[key] === undefined));
  viewer.painters.push(async (run) => {
    const subject = viewer.view[key];
    const careful = !run.progress.running || last?.run !== run || last.subject !== subject;
    const isDue = performance.now() - (last?.time ?? 0) >= MILLISECONDS_BETWEEN_DRAWINGS;
    if (subject === undefined || !(careful || isDue)) return;
    last = { run, subject, time: performance.now() };
    const screen = screens.get(viewer.library) ?? viewer.library.screen(canvas);
    screens.set(viewer.library, screen);
    try {
      setText(caption, await draw({ run, canvas, screen, subject, careful }));
    } catch (problem) {
      complain(problem);
      void close();
    }
  });
  return root;
}

async function drawSpectrum({ run, canvas, screen, subject }: Drawing): Promise<string> {
  await run.call("spectrum", screen, subject);
  canvas.classList.toggle("row-spectrum", run.model.size.length === 1);
  return `Spectrum of ${subject}`;
}

async function drawChart({ run, canvas, screen, subject, careful }: Drawing): Promise<string> {
  const [species = "", column = ""] = subject.split(".");
  const points = [canvas.clientWidth || 1, canvas.clientHeight || 1] as const;
  const scale = Math.max(devicePixelRatio, LEAST_CHART_SIDE / Math.min(...points));
  const side = (length: number) => Math.min(MOST_CHART_SIDE, Math.round(length * scale));
  const size = [side(points[0]), side(points[1])] as const;
  const { count } = await run.call("chart", screen, ...size, species, column, careful);
  canvas.style.visibility = count > 0 ? "" : "hidden";
  return `${count.toLocaleString("en")} ${species} by ${column}`;
}

export function besideTheWorld(viewer: Viewer): HTMLElement {
  return element(
    "div",
    { class: "beside" },
    figure(viewer, "spectrum", drawSpectrum),
    figure(viewer, "chart", drawChart),
  );
}
