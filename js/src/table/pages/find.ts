import { button } from "../../page/buttons";
import { element } from "../../page/dom";
import type { Part } from "../part";
import type { Session } from "../session";

export function findPage(session: Session, close: () => void): Part {
  const ranks = session.cursor.stacks.flat().length / 8;
  const deck = Object.entries(session.wording.cards).slice(0, 4 * ranks);
  const choices = deck.map(([card, [printed, spoken]]) => {
    const choice = button(printed, () => {
      close();
      session.ask({ type: "find", card });
    });
    choice.dataset.suit = card[1];
    choice.setAttribute("aria-label", `${printed}, ${spoken}`);
    return choice;
  });
  return { element: element("div", { class: "pw-find" }, ...choices), update() {} };
}
