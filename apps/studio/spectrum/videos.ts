/* A video file or the camera as a source. */
import { Pause, Play } from "lucide";

import { button, row, slider } from "../shared/controls.ts";
import { element, icon } from "../shared/dom.ts";
import { messageOf } from "../shared/engine.ts";
import { complain } from "../shared/notice.ts";
import type { Source } from "./source.ts";

/** Larger frames are shrunk, so that the transforms keep up with them. */
const LONGEST_SIDE = 1280;

const REFUSALS: Readonly<Record<string, string>> = {
  NotAllowedError: "The camera was refused. Allow it in this site's settings, and try again.",
  NotFoundError: "No camera was found.",
  NotReadableError: "The camera would not start. Another program may be using it.",
};

export function isVideo({ type, name }: File): boolean {
  return type.startsWith("video/") || /\.(avi|m4v|mkv|mov|mp4|mpe?g|ogv|webm|wmv)$/i.test(name);
}

function playButton(video: HTMLVideoElement): HTMLElement {
  const made = button({ label: "Pause", icon: Pause }, async () => {
    if (video.paused) await video.play();
    else video.pause();
  });
  video.onplay = video.onpause = () => {
    const [shape, words] = video.paused ? [Play, "Play"] : [Pause, "Pause"];
    made.replaceChildren(icon(shape), element("span", {}, words));
  };
  return made;
}

/** A recording may not say how long it is. */
function timeSlider(video: HTMLVideoElement): HTMLElement | undefined {
  if (!Number.isFinite(video.duration)) return undefined;
  const hundredths = (seconds: number) => Math.floor(seconds * 100) / 100;
  const time = slider(
    { label: "Seconds", low: 0, high: hundredths(video.duration), step: 0.01, value: 0 },
    (seconds) => (video.currentTime = seconds),
  );
  video.ontimeupdate = () => {
    const isTyping = time.root.querySelector("[type=number]:focus");
    if (!isTyping) time.set(hundredths(video.currentTime));
  };
  return time.root;
}

/** `fault` is the message for a video that does not start, or stops. `free` ends what it plays. */
async function play(
  video: HTMLVideoElement,
  { kind, name, fault, free }: Pick<Source, "kind" | "name"> & { fault: string; free: () => void },
): Promise<Source> {
  const release = () => {
    video.onerror = video.onended = null;
    video.srcObject = null;
    video.removeAttribute("src");
    video.load();
    free();
  };
  video.muted = video.playsInline = true;
  const pause = playButton(video);
  const started = await video.play().then(
    () => video.videoWidth > 0,
    () => false,
  );
  if (!started) {
    release();
    throw new Error(fault);
  }
  video.onerror = video.onended = () => {
    complain(fault);
  };
  return {
    kind,
    name,
    controls: element("div", { class: "stack" }, timeSlider(video), row(pause)),
    async feed(engine) {
      // While it seeks, a video has no frame to give.
      if (video.readyState < video.HAVE_CURRENT_DATA) return;
      const shrink = Math.max(1, video.videoWidth / LONGEST_SIDE, video.videoHeight / LONGEST_SIDE);
      const side = (pixels: number) => Math.max(1, Math.round(pixels / shrink));
      await engine.withSource(video, (handle) =>
        engine.call("capture", handle, side(video.videoWidth), side(video.videoHeight)),
      );
    },
    watch(listener) {
      const onFrame = () => {
        listener();
        video.requestVideoFrameCallback(onFrame);
      };
      video.requestVideoFrameCallback(onFrame);
      video.onseeked = listener;
    },
    release,
  };
}

export function openVideo(file: File): Promise<Source> {
  const src = URL.createObjectURL(file);
  return play(element("video", { src, loop: true }), {
    kind: "file",
    name: file.name,
    fault: `${file.name} is not a video that this browser can play. Try MP4 with H.264, or WebM.`,
    free() {
      URL.revokeObjectURL(src);
    },
  });
}

export async function openCamera(): Promise<Source> {
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { width: 640, height: 480 } })
    .catch((cause: unknown) => {
      const known = cause instanceof DOMException ? REFUSALS[cause.name] : undefined;
      throw new Error(known ?? `The camera could not be used: ${messageOf(cause)}`, { cause });
    });
  const video = element("video");
  video.srcObject = stream;
  return play(video, {
    kind: "camera",
    name: "Camera",
    fault: "The camera gives no picture. Check that it is connected, and choose it again.",
    free() {
      for (const track of stream.getTracks()) track.stop();
    },
  });
}
