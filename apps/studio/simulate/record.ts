/** Past this, every other row is dropped, so a run of any length takes bounded memory. */
const MOST_ROWS = 2 ** 14;

/** A run's statistics so far, in rising order of steps. */
export class StatisticsRecord {
  readonly names: readonly string[];
  /** The steps, and then each statistic. */
  readonly #columns: Float64Array[];
  #count = 0;
  /** The fewest steps from one row to the next. The last row is exempt: it is always the latest. */
  #gap = 1;

  constructor(names: readonly string[]) {
    this.names = names;
    this.#columns = Array.from({ length: names.length + 1 }, () => new Float64Array(MOST_ROWS));
  }

  /** Valid until the next row is added. */
  get columns(): Float64Array[] {
    return this.#columns.map((column) => column.subarray(0, this.#count));
  }

  /** Rows of a step and its statistics. One that goes back in time replaces those from there on. */
  add(rows: Float64Array): void {
    const width = this.#columns.length;
    for (let at = 0; at < rows.length; at += width) {
      const step = rows[at] ?? 0;
      while (this.#stepFromEnd(1) >= step) this.#count--;
      if (this.#stepFromEnd(1) - this.#stepFromEnd(2) < this.#gap) this.#count--;
      if (this.#count === MOST_ROWS) this.#thin();
      this.#columns.forEach((column, index) => (column[this.#count] = rows[at + index] ?? NaN));
      this.#count++;
    }
  }

  /** As `orrery run --stats` writes it. Statistics have WGSL's names, which need no quoting. */
  toCsv(): string {
    const lines = [["step", ...this.names].join()];
    for (let row = 0; row < this.#count; row++)
      lines.push(this.#columns.map((column) => column[row]).join());
    return lines.join("\n") + "\n";
  }

  /** NaN where there is no such row. */
  #stepFromEnd(back: number): number {
    return this.#columns[0]?.[this.#count - back] ?? NaN;
  }

  #thin(): void {
    this.#count /= 2;
    for (const column of this.#columns)
      for (let row = 0; row < this.#count; row++) column[row] = column[2 * row] ?? NaN;
    const steps = this.#stepFromEnd(1) - this.#stepFromEnd(this.#count);
    this.#gap = Math.floor(steps / (this.#count - 1));
  }
}
