/* Tells the user which drawing this is, and whether it is safe. */
import { setText } from "../shared/dom.ts";
import { messageOf } from "../shared/engine.ts";
import { complain } from "../shared/notice.ts";
import type { Listener } from "./storage-keeper.ts";

const WORDS = { writing: "Saving…", kept: "Saved", failed: "Not saved" };

function whyNotKept(problem: unknown): string {
  const kind = problem instanceof DOMException ? problem.name : "";
  if (kind === "QuotaExceededError") return "This browser's storage is full";
  if (kind === "VersionError")
    return "The drawings in this browser are from a newer Orrery, and are left untouched";
  return `This browser refuses to store the drawing (${messageOf(problem)})`;
}

export function statusIn(status: HTMLElement): Listener {
  const pageTitle = document.title;
  return {
    onLabel({ name, unsaved }) {
      const title = `${name} · ${pageTitle}`;
      if (document.title !== title) document.title = title;
      status.toggleAttribute("data-unsaved", unsaved);
    },
    onKeeping(state, problem) {
      setText(status, WORDS[state]);
      status.dataset.keeping = state;
      status.title = state === "failed" ? whyNotKept(problem) : "Work is saved in this browser";
      if (state === "failed")
        complain(`${whyNotKept(problem)}. Your work is not being kept here: save it as a file.`);
    },
  };
}
