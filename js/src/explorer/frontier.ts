import { button, iconButton, setEnabled } from "../page/buttons";
import { element, setText } from "../page/dom";
import { Choice } from "./choice";
import type { Exploration } from "./exploration";
import { nodeTable } from "./node-table";
import type { Wording } from "./wording";

const MOST_ROWS = 40;
/** A quiz offers only the likeliest nodes, so that all of them are in view. */
const QUIZ_ROWS = 4;

/** The open nodes that come first in the chosen order, and how many there are in all. */
export function frontierOf(exploration: Exploration, most: number): [number[], number] {
  const { search, layout, sortedBy, isDescending } = exploration;
  const next = search.nextExpanded();
  const keyOf = (node: number): number => {
    const value = sortedBy ? sortedBy.of(node) : node;
    return Number.isNaN(value) ? Infinity : isDescending ? -value : value;
  };
  const first: [key: number, node: number][] = [];
  let count = 0;
  for (let node = 0; node < search.born; node++) {
    if (!search.isInFrontier(node) || !layout.isInPhase(node)) continue;
    count++;
    const key = keyOf(node);
    // Of equals, the one that the solver takes comes first.
    const goesBefore = ([other]: [number, number]) =>
      key < other || (key === other && node === next);
    const last = first[most - 1];
    if (last && !goesBefore(last)) continue;
    const place = first.findIndex(goesBefore);
    first.splice(place < 0 ? first.length : place, 0, [key, node]);
    first.length = Math.min(first.length, most);
  }
  const nodes = first.map(([, node]) => node);
  const isCutOff = next !== undefined && !nodes.includes(next) && layout.isInPhase(next);
  return [isCutOff ? [...nodes, next] : nodes, count];
}

/** The open nodes at the moment on show, and stepping from one expansion to the next. */
export class FrontierPanel {
  readonly element: HTMLElement;
  private readonly title = element("b");
  private readonly list = element("div", { class: "pw-trace-list" });
  private readonly order: Choice;
  private readonly descending: HTMLButtonElement;
  private readonly quiz: HTMLButtonElement;
  private readonly steps: [back: HTMLButtonElement, on: HTMLButtonElement];

  constructor(
    private readonly exploration: () => Exploration,
    private readonly wording: Wording,
    private readonly select: (node: number) => void,
    step: (direction: number) => void,
  ) {
    this.order = new Choice(wording.say("sortBy"), (id) =>
      exploration().adjust({ sortedBy: exploration().quantity(id) }),
    );
    this.descending = button("↓", () =>
      exploration().adjust({ isDescending: !exploration().isDescending }),
    );
    this.descending.title = this.descending.ariaLabel = wording.say("descending");
    const toggleQuiz = () => exploration().adjust({ isQuiz: !exploration().isQuiz });
    this.quiz = button(wording.say("quiz"), toggleQuiz, wording.say("quizMeaning"));
    this.steps = [
      iconButton("back", wording.say("expansionBack"), () => step(-1)),
      iconButton("forward", wording.say("expansionOn"), () => step(1)),
    ];
    this.element = element(
      "div",
      { class: "pw-trace-frontier" },
      element(
        "div",
        { class: "pw-bar" },
        element("div", { class: "pw-group" }, ...this.steps),
        this.title,
        element("div", { class: "pw-group" }, this.quiz, this.order.field, this.descending),
      ),
      this.list,
    );
  }

  update(): void {
    const { wording, list } = this;
    const exploration = this.exploration();
    const { search, quantities, sortedBy, isDescending } = exploration;
    const { isQuiz } = exploration;
    const [nodes, count] = frontierOf(exploration, isQuiz ? QUIZ_ROWS : MOST_ROWS);
    // Any order that the solver might go by would give the answer away.
    const lot = (node: number): number => Math.sin(node * 127.1 + search.event * 311.7);
    if (isQuiz) nodes.sort((one, other) => lot(one) - lot(other));
    this.order.field.hidden = this.descending.hidden = isQuiz;
    setText(this.title, wording.say("frontier", { count }));
    this.order.show([{ id: "", name: wording.say("age") }, ...quantities], sortedBy?.id);
    this.descending.ariaPressed = `${isDescending}`;
    this.quiz.ariaPressed = `${exploration.isQuiz}`;
    setEnabled(this.steps[0], search.expansionFrom(-1) !== undefined);
    setEnabled(this.steps[1], search.expansionFrom(1) !== undefined);
    const more = count > nodes.length && wording.say("more", { count: count - nodes.length });
    const table = nodeTable(exploration, nodes, wording, wording.say("moveOnly"), this.select);
    const note = exploration.quantity("visits") && wording.say("onlySiblings");
    list.replaceChildren(...(count ? [element("p", {}, note), table, element("p", {}, more)] : []));
    const next = list.querySelector<HTMLElement>("[data-next]");
    if (next) list.scrollTop = next.offsetTop - list.clientHeight / 2;
    if (isQuiz) list.scrollTop = 0;
  }
}
