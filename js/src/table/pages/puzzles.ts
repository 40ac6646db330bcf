import { button } from "../../page/buttons";
import { element } from "../../page/dom";
import type { Part } from "../part";
import type { PuzzleGroupData, Request } from "../protocol";
import type { Session } from "../session";

const SIGNS = { new: "", solved: " ✓", first_try: " ★" };

/** The puzzles of the game on the table and the player's own, and the deal of the day. */
export function puzzlesPage(session: Session, close: () => void): Part {
  const { labels } = session.wording;
  const action = (label: string, request: () => Request): HTMLButtonElement =>
    button(label, () => {
      close();
      session.ask(request());
    });
  const daily = action(labels.daily_deal, () => {
    const now = new Date();
    const [year, month, day] = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
    return { type: "deal_of_the_day", year, month, day };
  });
  const answers = action(labels.save_answers, () => ({ type: "save_answers" }));
  const list = element("div", {}, labels.loading);
  const refresh = session.keepAsking({ type: "list_puzzles" });
  let shown = "";

  function group({ heading, entries }: PuzzleGroupData): HTMLElement[] {
    const choices = entries.map(([name, title, standing], index) => {
      const choice = action(`${index + 1}${SIGNS[standing]}`, () => ({ type: "puzzle", name }));
      choice.title = choice.ariaLabel = title;
      choice.dataset.standing = standing;
      return choice;
    });
    return [element("h3", {}, heading), element("div", { class: "pw-puzzles" }, ...choices)];
  }

  return {
    element: element("div", {}, element("div", { class: "pw-actions" }, daily), list),
    update() {
      const { state } = session;
      refresh();
      if (!state.puzzles || JSON.stringify(state.puzzles) === shown) return;
      shown = JSON.stringify(state.puzzles);
      const note = state.puzzles.length ? labels.puzzle_marks : labels.no_puzzles;
      list.replaceChildren(
        ...state.puzzles.flatMap(group),
        element("p", { class: "pw-aside" }, note),
        element("div", { class: "pw-actions" }, answers),
      );
    },
  };
}
