/* The exports of files.c. */
import type { Engine, FileParts } from "../shared/engine.ts";
import type { Calls } from "./drawing.ts";

interface FileCalls {
  openDrawing(file: Uint8Array, width: number, height: number, edits: string): { notes: string[] };
  saveOra(): { file: FileParts };
  exportPng(scale: number): { file: FileParts };
  exportGif(scale: number): { file: FileParts };
}

export type FileEngine = Engine<FileCalls>;

/** It is one module, whose exports are declared beside the C that has them. */
export function forFiles(engine: Engine<Calls>): FileEngine {
  return engine;
}
