/* A drawing as the means to make it again, which need nothing from the GPU: where it started, and
 * every edit since as a line of a script.
 *
 * A snapshot only spares replaying. It has no history or clipboard, so a later undo, redo or paste
 * may reach behind it. Such an edit fails when it is replayed from there, and then the long way is
 * taken. Only once a drawing has been rebuilt from a snapshot can nothing reach behind that, and
 * what came before is let go. */
import { Failure, Status } from "../shared/engine.ts";
import type { FileEngine } from "./files-calls.ts";

/** A file, OpenRaster or PNG, or else a blank of a size. */
export type Picture =
  { readonly file: Uint8Array } | { readonly width: number; readonly height: number };

export type Start = Picture & {
  /** The number of the first edit that it lacks. */
  readonly next: number;
  /** So many steps after it only furnished a new drawing, and are not the user's to undo. */
  settled?: number;
};

export interface Work {
  readonly origin: Start;
  snapshot?: Start | undefined;
  /** The first has the number `origin.next`. */
  readonly edits: string[];
}

/** The number that the next edit gets. */
export function endOf({ origin, edits }: Work): number {
  return origin.next + edits.length;
}

export function openPicture(engine: FileEngine, picture: Picture, edits: readonly string[] = []) {
  const script = edits.join("\n");
  return "file" in picture
    ? engine.call("openDrawing", picture.file, 1, 1, script)
    : engine.call("openDrawing", new Uint8Array(), picture.width, picture.height, script);
}

export function isGpuFailure(problem: unknown): boolean {
  return problem instanceof Failure && problem.status === Status.gpu;
}

/** Makes it the engine's drawing, and gives as much of the work as that took. */
export async function rebuild(engine: FileEngine, work: Work): Promise<Work> {
  const { origin, snapshot } = work;
  if (snapshot && snapshot.next <= endOf(work)) {
    const edits = work.edits.slice(snapshot.next - origin.next);
    try {
      await openPicture(engine, snapshot, edits);
      return { origin: snapshot, edits };
    } catch (problem) {
      if (isGpuFailure(problem)) throw problem;
    }
  }
  await openPicture(engine, origin, work.edits);
  return { origin, edits: work.edits };
}
