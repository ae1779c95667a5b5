/* What was last typed into the editor for each model, kept in the browser. */

const keyOf = (model: string) => `orrery.draft.${model}`;

/** `of` is the text that was running then. */
interface Draft {
  of: string;
  text: string;
}

/** Storage may be full or forbidden, and then this tab at least remembers. */
const unstored = new Map<string, Draft[]>();
const MOST_DRAFTS_A_MODEL = 8;

function draftsOf(model: string): Draft[] {
  try {
    return (
      unstored.get(model) ?? (JSON.parse(localStorage.getItem(keyOf(model)) ?? "[]") as Draft[])
    );
  } catch {
    return [];
  }
}

/** The draft that was made of this text, or else the text. */
export function draftOf(model: string, source: string): string {
  return draftsOf(model).find(({ of }) => of === source)?.text ?? source;
}

/** False if it will not outlast the tab. */
export function keepDraft(model: string, source: string, text: string): boolean {
  const others = draftsOf(model).filter(({ of }) => of !== source);
  const drafts = [...(text === source ? [] : [{ of: source, text }]), ...others];
  try {
    localStorage.setItem(keyOf(model), JSON.stringify(drafts.slice(0, MOST_DRAFTS_A_MODEL)));
    unstored.delete(model);
    return true;
  } catch {
    unstored.set(model, drafts);
    return false;
  }
}
