/** The values of orr_status. */
export const Status = {
  ok: 0,
  invalid: 1,
  badData: 2,
  unsupported: 3,
  limit: 4,
  noMemory: 5,
  io: 6,
  gpu: 7,
} as const;

export type Status = (typeof Status)[keyof typeof Status];

/** An orr_error, as an exception. */
export class Failure extends Error {
  readonly status: Status;

  constructor(status: Status, message: string) {
    super(message);
    this.status = status;
  }
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** For messages, as orr_in_bytes: "128 MiB". */
export function inBytes(bytes: number): string {
  const units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), units.length - 1);
  return `${Number((bytes / 1024 ** power).toPrecision(4))} ${units[power] ?? ""}`;
}
