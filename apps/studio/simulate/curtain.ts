/* What stands over the picture when there is none to show. */
import { type IconNode } from "lucide";

import { type Child, element, icon } from "../shared/dom.ts";

export class Curtain {
  readonly root = element("div", { class: "empty curtain", role: "status", hidden: true });

  show(shape: IconNode, title: string, words: string, wayOn: Child): void {
    this.root.replaceChildren(icon(shape), element("h2", {}, title), element("p", {}, words));
    if (wayOn) this.root.append(wayOn);
    this.root.hidden = false;
  }

  lift(): void {
    this.root.hidden = true;
  }
}
