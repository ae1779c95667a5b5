/* Small pictures of layers and frames. Those in sight are renewed when the user's hand rests. */
import { element } from "../shared/dom.ts";
import type { Drawing } from "./drawing.ts";
import type { Edit } from "./edits.ts";

const REST_MILLISECONDS = 250;
const [WIDTH, HEIGHT] = [96, 72];
const PAINTING = ["stroke", "fill", "clear", "cut", "paste", "move"];

/** A layer, by its id, in the current frame; or all the layers of a frame. */
interface Subject {
  readonly layer?: number;
  readonly frame?: number;
}

interface Thumbnail {
  readonly subject: Subject;
  isSeen: boolean;
  isStale: boolean;
}

export class Thumbnails {
  readonly #drawing: Drawing;
  readonly #all = new Map<HTMLCanvasElement, Thumbnail>();
  readonly #watcher: IntersectionObserver;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(drawing: Drawing) {
    this.#drawing = drawing;
    this.#watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        const thumbnail = this.#all.get(target as HTMLCanvasElement);
        if (thumbnail) thumbnail.isSeen = isIntersecting;
      }
      this.#wait();
    });
    drawing.onChange((edit) => {
      for (const thumbnail of this.#all.values())
        thumbnail.isStale ||= this.#touches(edit, thumbnail.subject);
      this.#wait();
    });
  }

  /** It is forgotten once it has left the page. */
  make(subject: Subject): HTMLCanvasElement {
    const canvas = element("canvas", { class: "thumbnail", width: 1, height: 1 });
    this.#all.set(canvas, { subject, isSeen: false, isStale: true });
    this.#watcher.observe(canvas);
    return canvas;
  }

  #touches(edit: Edit | undefined, subject: Subject): boolean {
    if (!edit) return true;
    if (/select|copy|choose_layer|set_duration/.test(edit.op)) return false;
    if (edit.op === "choose_frame") return "layer" in subject;
    if (!PAINTING.includes(edit.op)) return true;
    const { currentLayer, state } = this.#drawing;
    return "layer" in subject
      ? subject.layer === currentLayer.id
      : currentLayer.still || subject.frame === state.frame;
  }

  #wait(milliseconds = REST_MILLISECONDS): void {
    clearTimeout(this.#timer);
    // An edit may take its subject away meanwhile, and a lost GPU is reported elsewhere.
    this.#timer = setTimeout(() => void this.#renewOne().catch(() => undefined), milliseconds);
  }

  async #renewOne(): Promise<void> {
    const { engine, state, busy } = this.#drawing;
    if (busy) {
      this.#wait();
      return;
    }
    for (const [canvas, thumbnail] of this.#all) {
      if (!canvas.isConnected) {
        this.#all.delete(canvas);
        this.#watcher.unobserve(canvas);
      } else if (thumbnail.isSeen && thumbnail.isStale) {
        thumbnail.isStale = false;
        const { frame = state.frame, layer = 0 } = thumbnail.subject;
        const { pixels } = await engine.call("thumbnail", frame, layer, WIDTH, HEIGHT);
        [canvas.width, canvas.height] = [WIDTH, HEIGHT];
        const picture = new ImageData(new Uint8ClampedArray(pixels.buffer), WIDTH, HEIGHT);
        canvas.getContext("2d")?.putImageData(picture, 0, 0);
        if (state === this.#drawing.state) this.#wait(0);
        return;
      }
    }
    await engine.call("tidy");
  }
}
