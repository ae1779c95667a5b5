import { Zip, ZipDeflate, zipSync } from "fflate";

import { Failure, Status } from "../../base/web/status.ts";
import { join } from "./bytes.ts";

const MAX_NAME_BYTES = 0xffff;
/** fflate writes no zip64 records. */
const MAX_MEMBERS = 0xfffe;
/** Always the same moment, so that equal content gives equal bytes. Zip keeps local time. */
const MOMENT = new Date(1980, 0, 1);

export interface Member {
  readonly name: string;
  readonly head: Uint8Array;
  readonly body: Uint8Array;
}

export function writeZip(members: readonly Member[]): Uint8Array {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const [index, { name, head, body }] of members.entries()) {
    if (name === "" || new TextEncoder().encode(name).length > MAX_NAME_BYTES)
      throw new Failure(
        Status.invalid,
        `zip member ${index} needs a name of 1 to ${MAX_NAME_BYTES} bytes`,
      );
    const stream = new ZipDeflate(name, { level: 1 });
    stream.mtime = MOMENT;
    zip.add(stream);
    stream.push(head);
    stream.push(body, true);
  }
  zip.end();
  return join(pieces);
}

/** An archive whose members are as they came, in that order, each with its size in its header. */
export class StoredZip {
  readonly #members = new Map<string, Uint8Array>();

  /** Keeps the content. The name must not be a whole number, which would lose its place. */
  add(name: string, content: Uint8Array): void {
    if (this.#members.size === MAX_MEMBERS)
      throw new Failure(Status.limit, `a page's limit is ${MAX_MEMBERS} members of an archive`);
    this.#members.set(name, content);
  }

  end(): Uint8Array {
    return zipSync(Object.fromEntries(this.#members), { level: 0, mtime: MOMENT });
  }
}
