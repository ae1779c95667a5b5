/* The exports of sort.c. */
import type { FileParts } from "../shared/engine.ts";

export interface Table {
  readonly rows: number;
  readonly columns: readonly string[];
  readonly endsInTotals: boolean;
}

export interface Findings {
  readonly missing: number;
  readonly mixedCurrencies: boolean;
  readonly guessed: boolean;
}

/** In place of a column. */
export const USUAL = -1;

export interface Calls {
  open(file: Uint8Array, decimalMark: number, dateOrder: number): Table;
  survey(column: number): { missing: number };
  sort(
    by: number,
    descending: boolean,
    top: number,
    height: number,
    label: number,
    color: number,
  ): Findings;
  firstRows(count: number): { rows: string[][] };
  draw(screen: number, width: number, height: number): void;
  saveChart(): { file: FileParts };
  saveRows(): { file: FileParts };
}
