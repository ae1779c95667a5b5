/* Dragging one item of a list onto another. */

let dragged: HTMLElement | undefined;

interface Target<Where extends string> {
  /** From how far across and down the item the pointer is, each 0 to 1. It becomes `data-drop`. */
  where(across: number, down: number): Where;
  drop(source: HTMLElement, where: Where): void;
}

export function reorderable<Where extends string>(item: HTMLElement, target: Target<Where>): void {
  const isSibling = () => dragged !== item && dragged?.parentElement === item.parentElement;
  const whereOf = ({ clientX, clientY }: DragEvent) => {
    const { left, top, width, height } = item.getBoundingClientRect();
    return target.where((clientX - left) / width, (clientY - top) / height);
  };
  item.draggable = true;
  item.addEventListener("dragstart", (event) => {
    dragged = item;
    event.dataTransfer?.setData("application/x-orrery-item", "");
  });
  item.addEventListener("dragend", () => (dragged = undefined));
  item.addEventListener("dragover", (event) => {
    if (!isSibling()) return;
    event.preventDefault();
    item.dataset.drop = whereOf(event);
  });
  item.addEventListener("dragleave", () => delete item.dataset.drop);
  item.addEventListener("drop", (event) => {
    delete item.dataset.drop;
    if (!dragged || !isSibling()) return;
    event.preventDefault();
    target.drop(dragged, whereOf(event));
  });
}
