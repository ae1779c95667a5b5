/* Lines of statistics against the step. */
import "uplot/dist/uPlot.min.css";

import uPlot from "uplot";

export interface Series {
  readonly name: string;
  readonly colour: string;
  shown: boolean;
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function axis(size: number, space: number): uPlot.Axis {
  return {
    size,
    space,
    gap: 4,
    stroke: "#98a1b5",
    font: "11px system-ui, sans-serif",
    grid: { stroke: "#282d3a", width: 1 },
    ticks: { show: false },
    values: (_, ticks) => ticks.map((tick) => compact.format(tick)),
  };
}

export class Plot {
  readonly #box: HTMLElement;
  #chart: uPlot | undefined;
  #series: readonly Series[] | undefined;

  constructor(box: HTMLElement) {
    this.#box = box;
  }

  /** `columns` are the steps, and then each series. */
  draw(series: readonly Series[], columns: Float64Array[]): void {
    const size = { width: this.#box.clientWidth, height: this.#box.clientHeight };
    if (!this.#chart || this.#series !== series) {
      this.#chart?.destroy();
      [this.#chart, this.#series] = [this.#create(series, size), series];
    }
    const chart = this.#chart;
    if (chart.width !== size.width) chart.setSize(size);
    series.forEach(({ shown }, index) => {
      if (chart.series[index + 1]?.show !== shown) chart.setSeries(index + 1, { show: shown });
    });
    chart.setData(columns);
  }

  #create(series: readonly Series[], size: { width: number; height: number }): uPlot {
    const lines = series.map(({ colour }) => ({
      stroke: colour,
      width: 1.5,
      points: { show: false },
    }));
    const options: uPlot.Options = {
      ...size,
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: (_, first, last) => [first, Math.max(last, first + 10)] },
      },
      axes: [axis(20, 56), axis(44, 26)],
      series: [{}, ...lines],
    };
    return new uPlot(options, undefined, this.#box);
  }
}
