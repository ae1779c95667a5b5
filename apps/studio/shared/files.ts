/* Files in, by dialog or by drop, and out. */
import { Failure, inBytes, Status } from "../../../src/base/web/status.ts";
import { element } from "./dom.ts";
import { attempt } from "./notice.ts";

/** A module's heap holds 2 GiB, and needs room for what is made of the file. */
const MOST_BYTES = 2 ** 30;

export async function bytesOf(
  file: File,
  mostBytes = MOST_BYTES,
): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > mostBytes)
    throw new Failure(
      Status.limit,
      `${file.name} is past this page's limit of ${inBytes(mostBytes)}`,
    );
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Failure(Status.io, `${file.name} cannot be read; is it a folder?`);
  }
}

/** `accept` is as for an input element. Gives nothing if the user cancels. */
export function chooseFile(accept: string): Promise<File | undefined> {
  // One that is in no document may be collected while its dialog is open.
  const input = document.body.appendChild(element("input", { type: "file", accept, hidden: true }));
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      input.remove();
      resolve(input.files?.[0]);
    };
    input.click();
  });
}

/** Takes a file dropped anywhere on the page. `invitation` is shown while one hovers. */
export function acceptDrops(invitation: string, take: (file: File) => unknown): void {
  const veil = element("div", { class: "drop-veil", hidden: true }, invitation);
  document.body.append(veil);
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) veil.hidden = true;
  });
  addEventListener(
    "drop",
    (event) => {
      veil.hidden = true;
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      void attempt(() => take(file));
    },
    { capture: true },
  );
}

export function saveFile(name: string, parts: BlobPart[], type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  element("a", { href, download: name }).click();
  // The download has to have begun before its address goes.
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

export function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/, "");
}
