import { Zip, ZipDeflate } from "fflate";

import { Failure, Status } from "../../base/web/status.ts";
import { join } from "./bytes.ts";

const MAX_NAME_BYTES = 0xffff;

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
    // Always the same moment, so that equal content gives equal bytes. Zip keeps local time.
    stream.mtime = new Date(1980, 0, 1);
    zip.add(stream);
    stream.push(head);
    stream.push(body, true);
  }
  zip.end();
  return join(pieces);
}
