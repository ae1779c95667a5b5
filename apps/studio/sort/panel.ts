/* The choices of how a table is read, sorted and charted. */
import { choice, section, segments, slider } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { type Table, USUAL } from "./calls.ts";

export interface Order {
  readonly by: number;
  readonly descending: boolean;
  readonly top: number;
  readonly height: number;
  readonly label: number;
  readonly color: number;
}

export interface Spelling {
  readonly decimalMark: "" | "." | ",";
  /** As orr_date_order. */
  readonly dateOrder: "0" | "1" | "2";
}

export interface Panel {
  readonly sections: readonly HTMLElement[];
  /** What may not be as the user thinks. */
  readonly remarks: HTMLElement;
  show(order: Order): void;
}

interface Handlers {
  reorder(change: Partial<Order>): unknown;
  respell(change: Partial<Spelling>): unknown;
}

export function createPanel(
  name: string,
  table: Table,
  first: Order,
  spelling: Spelling,
  on: Handlers,
): Panel {
  const named = table.columns.map((title, i) => [String(i), title || `Column ${i + 1}`] as const);
  const column = (key: "by" | "height" | "label" | "color", label: string, usual?: string) => {
    const options = usual ? [[String(USUAL), usual] as const, ...named] : named;
    return choice({ label, options, value: String(first[key]) }, (index) =>
      on.reorder({ [key]: Number(index) }),
    );
  };
  const directionOf = ({ descending }: Order) => (descending ? "down" : "up");
  const by = column("by", "Sort by");
  const height = column("height", "Heights", "The sorted column");
  const label = column("label", "Labels", "Automatic");
  const color = column("color", "Colours", "One for each row");
  const direction = segments(
    {
      label: "Direction",
      options: [
        ["up", "Ascending"],
        ["down", "Descending"],
      ],
      value: directionOf(first),
    },
    (way) => on.reorder({ descending: way === "down" }),
  );
  const top = slider(
    {
      label: "Rows kept",
      low: 1,
      high: table.rows,
      step: 1,
      value: first.top,
      logarithmic: table.rows > 200,
      lazy: true,
    },
    (count) => on.reorder({ top: Math.round(count) }),
  );
  const mark = choice(
    {
      label: "Decimal mark",
      options: [
        ["", "Automatic"],
        [".", "Point: 1,234.5"],
        [",", "Comma: 1.234,5"],
      ],
      value: spelling.decimalMark,
    },
    (decimalMark) => on.respell({ decimalMark }),
  );
  const dates = choice(
    {
      label: "Dates",
      options: [
        ["0", "Automatic"],
        ["1", "Month first"],
        ["2", "Day first"],
      ],
      value: spelling.dateOrder,
    },
    (dateOrder) => on.respell({ dateOrder }),
  );
  const remarks = element("p", { class: "muted remarks", role: "status" });
  const size = `${table.rows.toLocaleString("en")} × ${table.columns.length}`;
  return {
    sections: [
      element(
        "div",
        { class: "file" },
        element("strong", {}, name),
        element("span", { class: "muted" }, size),
      ),
      section("Order", by.root, direction.root, table.rows > 1 && top.root, remarks),
      section("Chart", height.root, label.root, color.root),
      section("Reading", mark.root, dates.root),
    ],
    remarks,
    show(order) {
      by.set(String(order.by));
      height.set(String(order.height));
      label.set(String(order.label));
      color.set(String(order.color));
      direction.set(directionOf(order));
      top.set(order.top);
    },
  };
}
