/* The model's file, to edit and run again. Loaded when first opened. */
import "./editor.css";

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { Download, Play, Undo2, X } from "lucide";

import { button } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { messageOf } from "../shared/engine.ts";
import { saveFile } from "../shared/files.ts";
import { note } from "../shared/notice.ts";
import { draftOf, keepDraft } from "./drafts.ts";
import { fileNameOf, runRevised } from "./revise.ts";
import type { Run } from "./run.ts";
import type { Viewer } from "./viewer.ts";
import { wgsl } from "./wgsl.ts";

/** Tab is left to move the focus. */
const EXTENSIONS = [
  lineNumbers(),
  lintGutter(),
  history(),
  drawSelection(),
  highlightActiveLine(),
  bracketMatching(),
  indentUnit.of("    "),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  wgsl,
  EditorView.theme({}, { dark: true }),
  EditorView.contentAttributes.of({ "aria-label": "The model's file" }),
];

/** The library's messages begin "ants.wgsl:12: ", and quote that line below. */
function readFault(message: string, fileName: string): { line: number; cause: string } {
  const rest = message.startsWith(`${fileName}:`) ? message.slice(fileName.length + 1) : "";
  const [, line = 0, cause = message] = /^(\d+): (.*)/.exec(rest) ?? [];
  return { line: Number(line), cause };
}

export class Editor {
  readonly root: HTMLElement;
  readonly #viewer: Viewer;
  readonly #text = new EditorView();
  readonly #title = element("h2");
  readonly #verdict = element("p", { class: "verdict", role: "status" });
  readonly #revert = button({ label: "Discard changes", icon: Undo2, look: "icon" }, () => {
    this.#text.dispatch({
      changes: { from: 0, to: this.#text.state.doc.length, insert: this.#source },
    });
    this.#judge();
  });
  #model = "";
  /** What is running. */
  #source = "";
  #warned = false;

  constructor(viewer: Viewer, close: () => void) {
    this.#viewer = viewer;
    const download = () => {
      saveFile(this.#title.textContent, [this.#text.state.doc.toString()], "text/plain");
    };
    const header = element(
      "header",
      {},
      this.#title,
      this.#revert,
      button({ label: "Save the file", icon: Download, look: "icon" }, download),
      button({ label: "Run", hint: "Ctrl+S", icon: Play, look: "primary" }, () => this.runDraft()),
      button({ label: "Close the editor", icon: X, look: "icon" }, close),
    );
    this.root = element(
      "section",
      { class: "editor", "aria-label": "Editor" },
      header,
      this.#text.dom,
      this.#verdict,
    );
    viewer.on("run", (run) => {
      this.#show(run);
    });
    if (viewer.run) this.#show(viewer.run);
  }

  focus(): void {
    this.#text.focus();
  }

  async runDraft(): Promise<void> {
    const { run } = this.#viewer;
    if (!run) return;
    const [model, before, draft] = [this.#model, this.#source, this.#text.state.doc.toString()];
    this.#verdict.textContent = "Compiling…";
    try {
      await runRevised(this.#viewer, run, draft);
      // What ran is in the address now. Should that be left, the old text still leads to it.
      keepDraft(model, before, draft);
      this.#judge();
    } catch (problem) {
      this.#judge(readFault(messageOf(problem), fileNameOf(run)));
    }
  }

  #show(run: Run): void {
    const source = run.model.source?.replaceAll(/\r\n?/g, "\n");
    if (source === undefined || (source === this.#source && run.model.name === this.#model)) return;
    const isOwnEdit = run.model.name === this.#model && source === this.#text.state.doc.toString();
    [this.#model, this.#source] = [run.model.name, source];
    this.#title.textContent = fileNameOf(run);
    const onEdit = EditorView.updateListener.of(({ docChanged }) => {
      if (docChanged) this.#keep();
    });
    const doc = draftOf(this.#model, source);
    if (!isOwnEdit)
      this.#text.setState(EditorState.create({ doc, extensions: [EXTENSIONS, onEdit] }));
    this.#judge();
  }

  #keep(): void {
    const kept = keepDraft(this.#model, this.#source, this.#text.state.doc.toString());
    if (!kept && !this.#warned) note("This browser will not keep your edits, so save the file.");
    this.#warned ||= !kept;
    if (!this.#verdict.classList.contains("fault")) this.#sayWhatRuns();
  }

  #sayWhatRuns(): void {
    const isEdited = this.#text.state.doc.toString() !== this.#source;
    this.#revert.disabled = !isEdited;
    this.#verdict.textContent = isEdited ? "Edited. Ctrl+S runs it." : "This is what is running.";
  }

  #judge(fault?: { line: number; cause: string }): void {
    const { state } = this.#text;
    const line = fault?.line ? state.doc.line(Math.min(fault.line, state.doc.lines)) : undefined;
    const from = line ? line.to - line.text.trimStart().length : 0;
    const marks =
      fault && line
        ? [{ from, to: line.to, severity: "error", message: fault.cause } as const]
        : [];
    this.#text.dispatch(setDiagnostics(state, marks));
    if (line) this.#text.dispatch({ effects: EditorView.scrollIntoView(from, { yMargin: 60 }) });
    this.#verdict.classList.toggle("fault", fault !== undefined);
    this.#sayWhatRuns();
    if (fault)
      this.#verdict.textContent = line ? `Line ${line.number}: ${fault.cause}` : fault.cause;
  }
}
