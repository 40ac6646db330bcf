import type { Board } from "../board/board";
import { FIRST_PILE, type Layout, STOCK } from "../board/data";
import { type Box, stackBox } from "../board/geometry";
import { icon } from "../page/buttons";
import { element } from "../page/dom";
import type { Selection } from "./selection";
import type { Session } from "./session";
import { describeStack } from "./speech";

export function stackOf(target: EventTarget | null): number | null {
  const button = target instanceof Element ? target.closest<HTMLElement>(".pw-stack") : null;
  return button ? Number(button.dataset.stack) : null;
}

/** Puts a child of the board's surface over a box of the layout. */
export function placeOver(node: HTMLElement, layout: Layout, box: Box): void {
  Object.assign(node.style, {
    left: `${(100 * box.x) / layout.width}%`,
    top: `${(100 * box.y) / layout.height}%`,
    width: `${(100 * box.width) / layout.width}%`,
    height: `${(100 * box.height) / layout.height}%`,
  });
}

/**
 * A transparent button over each stack. They give the canvas a focus and a voice, and
 * their top cards are the only places where a finger drags rather than scrolls the page.
 */
export class StackButtons {
  readonly element = element("div", { class: "pw-stacks", role: "application" });
  /** False from a click until the player next goes to a stack by keys. */
  isByKeys = true;
  private buttons: HTMLButtonElement[] = [];
  private focused = FIRST_PILE;

  constructor(
    private readonly board: Board,
    private readonly session: Session,
    private readonly selection: Selection,
  ) {
    this.element.addEventListener("focusin", ({ target }) => {
      this.focused = stackOf(target) ?? this.focused;
      this.update();
    });
    this.element.addEventListener("keyup", ({ key }) => {
      this.isByKeys ||= key === "Tab";
    });
    this.element.addEventListener("click", (event) => {
      const stack = stackOf(event.target);
      // A click with no pointer behind it comes from a key or from a screen reader.
      if (stack === null || event.detail !== 0) return;
      this.isByKeys = true;
      session.hold();
      selection.activate(stack);
    });
  }

  focus(stack = this.focused, options: FocusOptions = {}): void {
    this.buttons[stack]?.focus(options);
  }

  /** Moves the focus along the table's own order, or to the nearest stack above or below. */
  moveFocus(across: number, down: number): void {
    this.isByKeys = true;
    const usable = this.buttons.flatMap((button, stack) => (button.hidden ? [] : [stack]));
    if (across) {
      this.focus(usable.at((usable.indexOf(this.focused) + across) % usable.length));
      return;
    }
    const { slots, cardHeight } = this.board.layout;
    const [fromX = 0, fromY = 0] = slots[this.focused] ?? [];
    const distance = (stack: number): number => {
      const [x = 0, y = 0] = slots[stack] ?? [];
      const ahead = (y - fromY) * down;
      return ahead > cardHeight / 2 ? ahead + 4 * Math.abs(x - fromX) : Number.POSITIVE_INFINITY;
    };
    const ahead = usable.filter((stack) => Number.isFinite(distance(stack)));
    this.focus(ahead.sort((one, other) => distance(one) - distance(other))[0]);
  }

  update(): void {
    const { session, selection } = this;
    const { layout, stacks } = this.board;
    if (this.buttons.length !== stacks.length) this.rebuild(stacks.length);
    this.element.setAttribute("aria-label", session.wording.labels.table);
    this.element.toggleAttribute("data-holding", selection.picked !== null);
    const infos = session.setup.scene.stacks;
    if (!infos[this.focused]?.inUse) this.focused = FIRST_PILE;
    this.buttons.forEach((button, stack) => {
      const cards = stacks[stack] ?? [];
      const box = stackBox(layout, stack, cards.length);
      placeOver(button, layout, box);
      button.style.setProperty("--pw-top-card", `${(100 * layout.cardHeight) / box.height}%`);
      button.hidden = !infos[stack]?.inUse;
      button.tabIndex = stack === this.focused ? 0 : -1;
      button.dataset.place = infos[stack]?.place;
      button.setAttribute("aria-label", describeStack(session, stack, cards));
      button.setAttribute("aria-pressed", `${selection.picked?.stack === stack}`);
      button.toggleAttribute("data-grabbable", selection.cardAt(stack) !== undefined);
      button.toggleAttribute("data-target", selection.accepts(stack));
    });
    const recycles = session.legal.some(([move]) => move === "recycle");
    this.buttons[STOCK]?.toggleAttribute("data-recycles", recycles);
  }

  private rebuild(count: number): void {
    const hadFocus = this.element.matches(":focus-within");
    this.buttons = Array.from({ length: count }, (_, stack) =>
      element(
        "button",
        { type: "button", class: "pw-stack", "data-stack": stack },
        element("span"),
      ),
    );
    this.buttons[STOCK]?.append(icon("recycle"));
    this.element.replaceChildren(...this.buttons);
    if (hadFocus) this.focus(FIRST_PILE);
  }
}
