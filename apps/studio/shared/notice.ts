/* Plain messages over the page. */
import { CircleAlert, Info, X } from "lucide";

import { messageOf } from "../../../src/base/web/status.ts";
import { element, icon } from "./dom.ts";

const NOTE_MILLISECONDS = 6000;
const MOST_SHOWN = 3;

let tray: HTMLElement | undefined;

/** A popover, so that it also stands over a dialog. */
function raisedTray(): HTMLElement {
  tray ??= document.body.appendChild(element("div", { class: "notices", popover: "manual" }));
  tray.hidePopover();
  tray.showPopover();
  return tray;
}

function post(text: string, role: "alert" | "status"): HTMLElement {
  const dismiss = element("button", { class: "icon", "aria-label": "Dismiss" }, icon(X));
  const notice = element(
    "div",
    { class: "notice", role },
    icon(role === "alert" ? CircleAlert : Info),
    element("p", {}, text),
    dismiss,
  );
  dismiss.addEventListener("click", () => {
    notice.remove();
  });
  const others = [...raisedTray().children].filter((other) => other.textContent !== text);
  tray?.replaceChildren(...others.slice(1 - MOST_SHOWN), notice);
  return notice;
}

/** It goes by itself. */
export function note(text: string): void {
  const notice = post(text, "status");
  setTimeout(() => {
    notice.remove();
  }, NOTE_MILLISECONDS);
}

/** It stays until it is dismissed. */
export function complain(problem: unknown): void {
  post(messageOf(problem), "alert");
}

export function clearComplaints(): void {
  for (const notice of tray?.querySelectorAll("[role=alert]") ?? []) notice.remove();
}

/** Does what the user asked for, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (problem) {
    complain(problem);
  }
}
