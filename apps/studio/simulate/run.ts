/* One simulation in the library, and what the page knows of it. */
import { stemOf } from "../shared/files.ts";
import { note } from "../shared/notice.ts";
import { exampleFile } from "./examples.ts";
import type { Library, Model, Parameter, Progress, RunCalls } from "./library.ts";
import type { Recipe } from "./recipe.ts";
import { StatisticsRecord } from "./record.ts";

const SIDES = ["width", "height", "depth"];

export function showNotes(notes: string): void {
  if (notes) note(notes.trim());
}

/** As it would be typed. Empty where a pattern has no such thing, as the plane has no edges. */
function startingValue(parameter: Parameter, model: Model, recipe: Recipe): string {
  const { name, kind, value, choices, preset } = parameter;
  if (value !== undefined)
    return kind === "flag" ? String(value !== 0) : (choices[value] ?? String(value));
  const side = model.size[SIDES.indexOf(name)];
  if (side !== undefined) return side > 0 ? String(side) : "";
  if (name === "rule" || name === "edges" || name === "reversible")
    return String(model.automaton?.[name]);
  return recipe.settings.get(name) ?? preset;
}

export class Run {
  readonly #library: Library;
  readonly #handle: number;
  readonly model: Model;
  readonly record: StatisticsRecord;
  /** Each parameter's, as it is now. */
  readonly values: Map<string, string>;
  /** What a restart would use: it follows live changes. */
  recipe: Recipe;
  progress: Progress;
  /** What was done to it on the way, that its recipe would not repeat. */
  meddling: "painting" | "a change during the run" | undefined;

  private constructor(library: Library, recipe: Recipe, model: Model & { handle: number }) {
    this.#library = library;
    this.#handle = model.handle;
    this.model = model;
    this.recipe = recipe;
    this.record = new StatisticsRecord(model.statistics);
    this.values = new Map(model.parameters.map((p) => [p.name, startingValue(p, model, recipe)]));
    this.progress = { running: false, backward: false, step: model.firstStep, rate: 0, hash: "" };
  }

  static async open(library: Library, recipe: Recipe): Promise<Run> {
    const file = recipe.file ?? exampleFile(recipe.name);
    const words = [...recipe.settings].flat().map((word) => `${word}\0`);
    const opened = await library.call(
      "open",
      recipe.name,
      file !== undefined,
      file ?? new Uint8Array(),
      new TextEncoder().encode(words.join("")),
      recipe.seed,
    );
    showNotes(opened.notes);
    return new Run(library, recipe, opened);
  }

  /** For the files that are saved from it. */
  get stem(): string {
    return stemOf(this.recipe.name.replace(/^.*[/\\]/, ""));
  }

  call<Name extends keyof RunCalls>(
    name: Name,
    ...values: Parameters<RunCalls[Name]>
  ): Promise<ReturnType<RunCalls[Name]>> {
    const call = this.#library.call.bind(this.#library) as (...all: unknown[]) => Promise<never>;
    return call(name, this.#handle, ...values);
  }

  async tick(): Promise<void> {
    const { rows, ...progress } = await this.call("tick");
    this.record.add(new Float64Array(rows.buffer));
    this.progress = progress;
  }
}
