import { button } from "../../page/buttons";
import { element } from "../../page/dom";
import type { Part } from "../part";
import type { Session } from "../session";
import { markedMoves } from "./review";

/** The list is a window that follows the cursor, so a very long line costs no more to show. */
const WINDOW = 150;

export function movesPage(session: Session): Part {
  const list = element("div", { class: "pw-moves" });
  let listed = { steps: {}, first: -1, marks: "" };
  let current: HTMLElement | undefined;

  function entry(step: number): HTMLButtonElement {
    const { labels } = session.wording;
    const [move, , , , , , words = labels.start] = session.cursor.steps[step - 1] ?? [];
    const row = button("", () => session.goto(step));
    const notation = element("code", {}, move?.includes("-") && move);
    row.append(element("small", {}, `${step}`), element("span", {}, ...inked(words)), notation);
    const moment = markedMoves(session).find((each) => each.step + 1 === step);
    if (moment) {
      row.dataset.kind = moment.kind;
      row.title = moment.remark;
      row.append(element("em", {}, labels[moment.kind]));
    }
    return row;
  }

  return {
    element: list,
    update() {
      const { step, steps } = session.cursor;
      const first = Math.max(0, (Math.floor(step / WINDOW) - 1) * WINDOW);
      const hadFocus = list.matches(":focus-within");
      const marks = JSON.stringify(markedMoves(session));
      if (listed.steps !== steps || listed.first !== first || listed.marks !== marks) {
        listed = { steps, first, marks };
        const length = Math.min(steps.length + 1 - first, 3 * WINDOW);
        list.replaceChildren(...Array.from({ length }, (_, index) => entry(first + index)));
        if (!steps.length) list.replaceChildren(session.wording.labels.no_moves);
      }
      const row = list.children[step - first];
      if (!(row instanceof HTMLElement) || row === current) return;
      current?.removeAttribute("aria-current");
      current = row;
      row.ariaCurrent = "step";
      if (hadFocus) row.focus({ preventScroll: true });
      keepInSight(row);
    },
  };
}

/** The cards in a sentence, in bold and in their colors. */
export function inked(words: string): (Node | string)[] {
  return words.split(/(\w+[♣♦♥♠])/).map((part, index) => {
    const suit = "CDHS"["♣♦♥♠".indexOf(part.slice(-1))];
    return index % 2 ? element("b", { "data-suit": suit }, part) : part;
  });
}

/** `scrollIntoView` would scroll the notebook too. */
function keepInSight(row: HTMLElement): void {
  const body = row.closest(".pw-drawer-body");
  if (!body) return;
  const offset = row.offsetTop - body.scrollTop;
  if (offset < 0 || offset > body.clientHeight - row.offsetHeight) {
    body.scrollTop = row.offsetTop - body.clientHeight / 2;
  }
}
