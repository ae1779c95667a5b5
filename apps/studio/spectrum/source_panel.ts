/* Choosing a source: by button, drop or paste. */
import { Camera, FolderOpen, Snail } from "lucide";

import { button, row, section } from "../shared/controls.ts";
import { element, setText } from "../shared/dom.ts";
import { acceptDrops, chooseFile } from "../shared/files.ts";
import { attempt } from "../shared/notice.ts";
import { openPicture } from "./pictures.ts";
import type { Source } from "./source.ts";
import { isVideo, openCamera, openVideo } from "./videos.ts";
import type { Viewer } from "./viewer.ts";

/** `set` is the one Mandelbrot source, which keeps its place while others are shown. */
export function sourceSection(viewer: Viewer, set: Source): HTMLElement {
  const open = (file: File) => viewer.choose(() => (isVideo(file) ? openVideo : openPicture)(file));
  acceptDrops("Drop a picture or a video", open);
  addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (!file) return;
    event.preventDefault();
    void attempt(() => open(file));
  });

  const buttons: Record<Source["kind"], HTMLElement> = {
    file: button(
      { label: "Open", icon: FolderOpen, hint: "Open a picture or a video" },
      async () => {
        const file = await chooseFile("image/*,video/*");
        if (file) await open(file);
      },
    ),
    camera: button({ label: "Camera", icon: Camera }, () => viewer.choose(openCamera)),
    mandelbrot: button({ label: "Mandelbrot", icon: Snail }, () => viewer.choose(() => set)),
  };
  const hint = element(
    "p",
    { class: "muted" },
    "Drop or paste a picture or a video anywhere. It never leaves this device.",
  );
  const body = element("div");
  const update = () => {
    const { source, frame, expression } = viewer;
    for (const [kind, made] of Object.entries(buttons))
      made.ariaPressed = String(kind === source.kind);
    const controls = source.controls ?? hint;
    if (body.firstChild !== controls) body.replaceChildren(controls);
    const name = expression && frame.levels ? expression : source.name;
    setText(viewer.picture.caption, name);
    setText(
      viewer.result.caption,
      `${frame.width} × ${frame.height}${source.deep ? ", 16 bits" : ""}`,
    );
  };
  viewer.onDraw(update);
  return section(
    "Source",
    element("div", { class: "sources" }, row(...Object.values(buttons))),
    body,
  );
}
