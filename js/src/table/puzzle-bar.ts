import { STOCK, WASTE } from "../board/data";
import { button } from "../page/buttons";
import { element, fill, setText } from "../page/dom";
import { inked } from "./pages/moves";
import type { Part } from "./part";
import type { Session } from "./session";

/** A puzzle's task, above the cards, with the ways on from it. */
export function puzzleBar(session: Session): Part {
  const { labels } = session.wording;
  const [title, task] = [element("strong"), element("span")];
  const action = (type: "show_solution" | "play_out" | "next_puzzle" | "own_line") =>
    // The second half of a double click must not skip a puzzle.
    button(labels[type], ({ detail }) => detail < 2 && session.ask({ type }));
  const solution = action("show_solution");
  const playOut = action("play_out");
  const next = action("next_puzzle");
  const back = action("own_line");
  const deck = element("p", { class: "pw-deck" });
  const bar = element(
    "div",
    { class: "pw-task" },
    element("p", { role: "status" }, title, " ", task),
    element("div", { class: "pw-group" }, playOut, solution, next, back),
    deck,
  );
  return {
    element: bar,
    update() {
      const { puzzle, onSideLine } = session.state;
      bar.hidden = !puzzle;
      if (!puzzle) return;
      setText(title, `${puzzle.title}.`);
      setText(task, puzzle.task);
      const text = deckInWords(session);
      deck.hidden = !text;
      if (deck.textContent !== text) deck.replaceChildren(...inked(text));
      solution.hidden = puzzle.isOver;
      playOut.hidden = !puzzle.canPlayOut;
      next.hidden = !puzzle.hasNext;
      next.classList.toggle("pw-primary", puzzle.isOver);
      back.hidden = !onSideLine;
      back.classList.toggle("pw-primary", puzzle.isOver && !puzzle.hasNext);
    },
  };
}

/** The waste and the stock, each from the card that comes first. */
function deckInWords({ stacks, wording: { labels, cards }, setup }: Session): string {
  const named = (stack: number): string =>
    (stacks[stack] ?? [])
      .map(({ face }) => cards[face ?? ""]?.[0] ?? "?")
      .reverse()
      .join(" ") || "–";
  // The line stays once the deck is used up, so that the cards do not jump.
  const hasDeck = [WASTE, STOCK].some((stack) => setup.start[stack]?.length);
  const waste = setup.scene.stacks[WASTE]?.inUse && fill(labels.waste_is, { cards: named(WASTE) });
  const parts = [waste, fill(labels.stock_is, { cards: named(STOCK) })];
  return hasDeck ? parts.filter(Boolean).join(" · ") : "";
}
