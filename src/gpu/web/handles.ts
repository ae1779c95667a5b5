/** What C holds in place of an object. Never 0, which is NULL there. */
export type Handle = number;

export class Handles<Item> {
  readonly #items: (Item | undefined)[] = [undefined];
  readonly #vacant: Handle[] = [];

  add(item: Item): Handle {
    const handle = this.#vacant.pop() ?? this.#items.length;
    this.#items[handle] = item;
    return handle;
  }

  get(handle: Handle): Item {
    const item = this.#items[handle];
    if (item === undefined) throw new Error(`the handle ${handle} is not in use`);
    return item;
  }

  remove(handle: Handle): Item {
    const item = this.get(handle);
    this.#items[handle] = undefined;
    this.#vacant.push(handle);
    return item;
  }
}
