/* The name of what is running, at the top of the panel. */
import { element } from "../shared/dom.ts";
import { readAddress } from "./address.ts";
import { EXHIBITS } from "./exhibits.ts";
import type { Part } from "./part.ts";
import type { Run } from "./run.ts";

export function heading({ recipe, model }: Run): Part {
  const exhibit = recipe.file
    ? undefined
    : EXHIBITS.find(({ search }) => readAddress(search)?.recipe.name === recipe.name);
  const { title, summary } = exhibit ?? { title: recipe.name, summary: model.summary };
  document.title = `${title} · Orrery`;
  return {
    root: element(
      "header",
      {},
      element("h2", {}, title),
      element("p", { class: "muted" }, summary),
    ),
  };
}
