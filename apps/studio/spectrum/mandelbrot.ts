/* The Mandelbrot set as a source. Panning and zooming draw it anew. */
import { choice, slider } from "../shared/controls.ts";
import { element, setText } from "../shared/dom.ts";
import { note } from "../shared/notice.ts";
import { clamp } from "./filters.ts";
import type { Source } from "./source.ts";

const PLACES = {
  whole: { words: "The whole set", x: -0.75, y: 0, zoom: 1 },
  seahorse: { words: "Seahorse valley", x: -0.7453, y: 0.1127, zoom: 450 },
  elephants: { words: "Elephant valley", x: 0.2825, y: 0.0105, zoom: 160 },
  lightning: { words: "Lightning", x: -0.1592, y: 1.0317, zoom: 40 },
  island: { words: "An island", x: -1.7625, y: 0, zoom: 45 },
};
type PlaceName = keyof typeof PLACES;

const SIDES = ["256", "512", "1024", "2048"];
/** What a side spans at a zoom of 1. */
const SPAN = 3;
const WIDEST_ZOOM = 0.5;
const REACH = { low: -2.5, high: 2.5 };

/** Sharp on a large screen, but light where a CPU stands in for the GPU. */
function usualSide({ isFallbackAdapter }: GPUAdapterInfo): number {
  if (isFallbackAdapter) return 256;
  return devicePixelRatio > 1.25 && innerWidth > 1000 ? 1024 : 512;
}

export function mandelbrot(adapter: GPUAdapterInfo): Source {
  let { x, y, zoom } = PLACES.seahorse;
  let side = usualSide(adapter);
  let iterations = 500;
  let deepest = Infinity;
  let listener: (() => void) | undefined;

  const whereabouts = element("p", { class: "muted", id: "whereabouts" });
  const changed = () => {
    setText(
      whereabouts,
      `Centre ${Number(x.toFixed(9))}, ${Number(y.toFixed(9))} · zoom ${Number(zoom.toPrecision(6))}`,
    );
    listener?.();
  };
  const visit = (name: PlaceName) => {
    ({ x, y, zoom } = PLACES[name]);
    place.set(name);
    changed();
  };
  const drag = (dx: number, dy: number) => {
    const spacing = SPAN / zoom / side;
    [x, y] = [clamp(x - dx * spacing, REACH), clamp(y + dy * spacing, REACH)];
    place.set("elsewhere");
    changed();
  };

  const place = choice<PlaceName | "elsewhere">(
    {
      label: "Place",
      value: "seahorse",
      options: [
        ...Object.entries(PLACES).map(([name, { words }]) => [name as PlaceName, words] as const),
        ["elsewhere", "Your own"],
      ],
    },
    (name) => {
      if (name !== "elsewhere") visit(name);
    },
  );
  const size = choice(
    { label: "Size", value: String(side), options: SIDES.map((n) => [n, `${n} × ${n}`]) },
    (pixels) => {
      side = Number(pixels);
      changed();
    },
  );
  const effort = slider(
    {
      label: "Iterations",
      low: 16,
      high: 20000,
      step: 1,
      value: iterations,
      logarithmic: true,
      hint: "After so many, a point counts as inside, and is black",
    },
    (count) => {
      iterations = Math.round(count);
      changed();
    },
  );
  changed();

  return {
    kind: "mandelbrot",
    name: "Mandelbrot set",
    controls: element("div", { class: "stack" }, place.root, size.root, effort.root, whereabouts),
    gestures: {
      drag,
      zoom(factor, atX, atY) {
        if (zoom * factor > deepest) note("This is as deep as 32-bit numbers go.");
        drag(side / 2 - atX, side / 2 - atY);
        zoom = clamp(zoom * factor, { low: WIDEST_ZOOM, high: deepest });
        drag(atX - side / 2, atY - side / 2);
      },
      fit() {
        visit("whole");
      },
    },
    async feed(engine) {
      ({ deepest } = await engine.call("takeMandelbrot", side, x, y, zoom, iterations));
    },
    watch(next) {
      listener = next;
    },
  };
}
