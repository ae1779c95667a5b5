import { button, dialog, row } from "../shared/controls.ts";
import { element } from "../shared/dom.ts";

/** Gives the answer that was pressed, or nothing for Cancel. The last is the one advised. */
export function ask<Answer extends string>(
  title: string,
  text: string,
  answers: readonly Answer[],
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const offer = (label: string, answer?: Answer) =>
      button(answer === answers.at(-1) ? { label, look: "primary" } : { label }, () => {
        resolve(answer);
        shown.close();
      });
    const buttons = [offer("Cancel"), ...answers.map((answer) => offer(answer, answer))];
    const shown = dialog(title, element("p", { class: "question" }, text), row(...buttons));
    shown.addEventListener("close", () => {
      resolve(undefined);
    });
    buttons[0]?.focus();
  });
}
