/* Every model, to choose from. The pictures are fetched only when it opens. */
import { dialog } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";
import { attempt } from "../shared/notice.ts";
import { type Exhibit, EXHIBITS } from "./exhibits.ts";

const THUMBNAILS = import.meta.glob<string>("./thumbnails/*.png", {
  query: "?no-inline",
  import: "default",
  eager: true,
});

export function showGallery(visit: (search: string) => Promise<void>): void {
  const card = ({ id, title, summary, search }: Exhibit) => {
    const link = element(
      "a",
      { href: search },
      element("img", { src: THUMBNAILS[`./thumbnails/${id}.png`], alt: "", loading: "lazy" }),
      element("h3", {}, title),
      element("p", { class: "muted" }, summary),
    );
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      gallery.close();
      void attempt(() => visit(search));
    });
    return link;
  };
  const gallery = dialog("Gallery", element("div", { class: "cards" }, ...EXHIBITS.map(card)));
  gallery.classList.add("gallery");
}
